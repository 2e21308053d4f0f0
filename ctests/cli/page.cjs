// Uses the pages NAME.html of the current folder. usage: page.cjs BROWSER NAME...
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const names = (page) => page.locator("#tree-rows [role=gridcell][title]").evaluateAll((cells) => cells.map((cell) => cell.title));
const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const bars = (page, title) => page.locator(`table[aria-label="${title}"] td`).allTextContents();

const checks = {
  async steps(page) {
    await page.fill("#search", "output");
    const plot = page.getByRole("application", { name: "output, per step" });
    const status = page.locator("#steps .status").last();
    assert.match(await status.textContent(), /The slowest after it: 42 \(30.0 s\)/);
    const heights = (await plot.locator("polyline").getAttribute("points")).split(" ").filter((point) => point.endsWith(",0"));
    assert.deepEqual(heights, ["40,0", "41,0"]);
    for (let step = 2; step <= 42; step++) await plot.press("ArrowRight");
    assert.match(await status.textContent(), /^Step 42: mean 30.0 s/);
    await page.fill("#search", "noisy");
    assert.equal(await page.locator("#steps h3").last().textContent(), "=noisy</script>");
  },

  async ranks(page) {
    assert.match(await page.textContent("#findings"), /physics takes 9.00 s on rank 2 \(node01\)/);
    await page.getByRole("button", { name: "Region" }).press("Enter");
    const inOrder = await names(page);
    assert.ok(inOrder.indexOf("halo") < inOrder.indexOf("output") && inOrder.indexOf("output") < inOrder.indexOf("physics"));

    await page.keyboard.press("/");
    await page.keyboard.type("physics");
    assert.equal((await names(page)).at(-1), "physics");
    assert.ok(!(await names(page)).includes("halo"));
    assert.deepEqual((await bars(page, "Ranks by their time in it")).filter(Boolean), ["1", "1", "1", "1"]);
    await page.fill("#search", "sendrecv");
    assert.deepEqual(await bars(page, "Messages sent, by size"), ["1", "1", "2"]);
    await page.fill("#search", "");

    await page.press("#tree", "ArrowLeft");
    assert.equal(await page.textContent("#chosen"), "halo");
    await page.press("#tree", "ArrowLeft");
    assert.ok(!(await names(page)).includes("MPI_Sendrecv"));

    const picture = () => page.locator("#flame").evaluate((canvas) => canvas.toDataURL());
    const whole = await picture();
    await page.press("#flame", "Enter");
    assert.notEqual(await picture(), whole);
    await page.press("#flame", "ArrowDown");
    assert.match(await page.textContent("#flame-status"), /^MPI_Sendrecv/);
    await page.click("#unzoom");
    assert.ok(await page.isDisabled("#unzoom"));

    assert.equal(await page.textContent("#matrix-status"), "From rank 3 to rank 0: 400 B in 1 message(s)");
    await page.press("#matrix", "ArrowUp");
    assert.match(await page.textContent("#matrix-status"), /^From rank 2 to rank 0: 0 B/);

    const light = await background(page);
    await page.press("#theme", "Enter");
    assert.notEqual(await background(page), light);
  },

  async wide(page) {
    assert.match(await page.textContent("#matrix-status"), /^From rank 128 to ranks 0-1: 400 B/);
  },

  async names(page) {
    const shown = await names(page);
    const stored = JSON.parse(readFileSync("names.json", "utf8")).paths.map((path) => path.name);
    assert.equal(new Set(shown).size, stored.length);
    for (const name of stored.filter((name) => /^[ -~]*$/.test(name))) assert.ok(shown.includes(name), name);
    assert.equal(await page.locator("img").count(), 0);
    assert.match(await page.title(), /^Profile of/);
  },

  async many(page) {
    await page.fill("#search", "inner_");
    assert.equal(await page.textContent("#matches"), "99000 path(s) match");
    await page.press("#tree", "End");
    assert.equal(await page.getAttribute("#tree [aria-selected=true]", "aria-rowindex"), "100001");
    assert.ok((await names(page)).length < 200);
  },
};

(async () => {
  const browser = await chromium.launch({ executablePath: process.argv[2] });
  try {
    for (const name of process.argv.slice(3)) {
      const page = await browser.newPage({ offline: true, colorScheme: "light" });
      const address = pathToFileURL(`${name}.html`).href;
      const troubles = [];
      page.on("pageerror", (error) => troubles.push(error.message));
      page.on("console", (message) => troubles.push(message.text()));
      page.on("request", (request) => request.url() === address || troubles.push(request.url()));
      await page.goto(address);
      await checks[name](page);
      assert.deepEqual(troubles, []);
    }
  } finally {
    await browser.close();
  }
})();
