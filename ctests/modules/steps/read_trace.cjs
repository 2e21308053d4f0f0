// Has speedscope, an independent reader of the format, import traces. Prints each track's call paths,
// which it works out from the times alone, and its complaints.
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

function pathsOf({ events }, frames) {
  const paths = {};
  const stack = [];
  for (const { type, frame } of events) {
    if (type === "C") stack.pop();
    else if (stack.push(frames[frame].name)) paths[stack.join("/")] = (paths[stack.join("/")] ?? 0) + 1;
  }
  return paths;
}

async function read(browser, file) {
  const page = await browser.newPage({ offline: true });
  const complaints = [];
  page.on("console", (message) => /warning|error/.test(message.type()) && !/net::|WebGL|GPU/.test(message.text()) && complaints.push(message.text()));
  await page.goto(pathToFileURL(require.resolve("speedscope/dist/release/index.html")).href);
  await page.setInputFiles("input[type=file]", file);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export").click()]);
  const { profiles, shared } = JSON.parse(readFileSync(await download.path(), "utf8"));
  const tracks = profiles.map((profile) => [profile.name.replace(/ on .*, /, ", ").replace(/ \(.*/, ""), pathsOf(profile, shared.frames)]);
  return { complaints, tracks: Object.fromEntries(tracks) };
}

(async () => {
  const browser = await chromium.launch({ executablePath: process.argv[2] });
  try {
    const traces = [];
    for (const file of process.argv.slice(3)) traces.push(await read(browser, file));
    console.log(JSON.stringify(traces));
  } finally {
    await browser.close();
  }
})();
