// Uses the pages NAME.html of the current folder. usage: page.cjs BROWSER NAME...
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const names = (page) => page.locator("#tree-rows [role=gridcell][title]").evaluateAll((cells) => cells.map((cell) => cell.title));
const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const bars = (page, title) => page.locator(`table[aria-label="${title}"] td`).allTextContents();

const cell = (page, name, heading) => page.evaluate(([name, heading]) => {
  const column = [...document.querySelectorAll("#tree-head > *")].findIndex((each) => each.title === heading);
  return document.querySelector(`#tree-rows [title="${name}"]`).parentNode.children[column]?.textContent;
}, [name, heading]);
const pick = (page, name) => page.locator(`#tree-rows [title="${name}"] .name`).first().click();
const isWithin = (page, inner, outer) => page.evaluate((selectors) => {
  const [a, b] = selectors.map((selector) => document.querySelector(selector).getBoundingClientRect());
  return a.top >= b.top && a.bottom <= b.bottom;
}, [inner, outer]);

const checks = {
  async views(page) {
    await page.click("#view-flat");
    assert.deepEqual(await names(page), ["io", "solve", "setup", "total"]);
    assert.deepEqual([await cell(page, "io", "self"), await cell(page, "io", "calls")], ["5.00 s", "5"]);
    await pick(page, "io");
    await page.click("#view-callers");
    assert.deepEqual((await names(page)).slice(0, 3), ["io", "solve", "setup"]);
    assert.deepEqual([await cell(page, "setup", "time"), await cell(page, "setup", "calls")], ["1.00 s", "1"]);
    await pick(page, "setup");
    assert.match(page.url(), /#view=callers&region=total\/setup$/);
    await page.reload();
    assert.equal(await page.textContent("#chosen"), "setup");
    await page.goBack();
    await page.goBack();
    assert.equal(await page.getAttribute("#view-flat", "aria-pressed"), "true");
    assert.equal(await page.textContent("#chosen"), "io");

    await page.click("#view-tree");
    await pick(page, "solve");
    await page.press("#flame", "Enter");
    await page.reload();
    assert.deepEqual(await page.locator("#zoom-path button").allTextContents(), ["total", "solve"]);
    await pick(page, "setup");
    assert.deepEqual(await page.locator("#zoom-path button").allTextContents(), ["total"]);
    assert.match(await page.textContent("#flame-status"), /^setup/);

    for (const [glob, count] of [["s*e", 1], ["S[a-o]*", 2], ["?o", 2], ["*t*a*", 1], ["s.*", 0], ["[z-a]", 0], ["*".repeat(60) + "x", 0]]) {
      await page.fill("#search", glob);
      assert.match(await page.textContent("#matches"), count ? new RegExp(` of ${count}$`) : /^0 match/, glob);
    }
    await page.fill("#search", "io");
    for (const caller of ["setup", "solve"]) {
      await page.press("#search", "Enter");
      assert.ok(page.url().includes(`region=total/${caller}/io`));
    }
  },

  async summary(page) {
    assert.ok(await page.isHidden("#flame") && await page.isHidden("#views"));
    assert.equal(await cell(page, "physics", "self"), undefined);
    assert.equal(await page.locator("[aria-level='2']").count(), 0);
  },

  async diagnosis(page) {
    assert.match(await page.locator("#findings li").first().textContent(), /^Imbalance: .*guilty/);
    assert.match(await page.textContent("#after-findings"), /^Parallel efficiency/);
    assert.match(await page.textContent("#which-rank"), /^Rank 1 .* outside MPI/);
    await page.getByRole("link", { name: "Imbalance" }).click();
    assert.equal(await page.textContent("#chosen"), "guilty");
    assert.match(await page.textContent("#which-rank"), /^Rank 1 /);
    assert.match(await cell(page, "guilty", "blame"), / ms$/);
    assert.equal(await cell(page, "MPI_Allreduce", "sent"), "960 B");
    await pick(page, "innocent");
    assert.equal(await page.textContent("#which-rank"), "The ranks take about the same time in it.");
    await page.getByRole("link", { name: "Hot spot" }).first().click();
    assert.ok(await page.evaluate(() => document.querySelector("#hotspots-section").getBoundingClientRect().top < innerHeight / 2));
    assert.match(await page.locator("#hotspots-section .chosen").first().textContent(), /innocent.*planted\.c:\d+/);
    assert.match(await page.textContent("#sites-section"), /MPI_Sendrecv_replaceexchangeplanted\.c:\d+/);
    await page.locator("#ranks-section").getByRole("button", { name: "waiting" }).click();
    await page.locator("#ranks-section").getByRole("button", { name: "waiting" }).click();
    assert.deepEqual(await page.locator("#ranks-section td:first-child").allTextContents(), ["1", "0"]);
  },

  async deep(page) {
    await page.setViewportSize({ width: 390, height: 700 });
    await page.fill("#search", "level_59");
    assert.ok(await isWithin(page, "#tree [aria-selected=true]", "#tree"));
    assert.ok(await page.evaluate(() => document.querySelector("#flame-frame").scrollTop) > 59 * 21 - 330);
    const box = await page.locator("#tree [aria-selected=true] .name").boundingBox();
    assert.ok(box.x + box.width < 200 && await page.evaluate(() => document.documentElement.scrollWidth) <= 390);

    await page.fill("#search", "");
    const light = await background(page);
    await page.click("#theme");
    await page.emulateMedia({ media: "print" });
    await page.waitForSelector("#tree-rows [aria-rowindex='2']");
    assert.equal((await names(page)).length, 60);
    assert.ok(await isWithin(page, "#tree-rows > :last-child", "#tree") && await isWithin(page, "#flame", "#flame-frame"));
    assert.equal(await background(page), light);
  },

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

  async cut(page) {
    await page.fill("#search", "output");
    const plot = page.locator(".series").last();
    assert.deepEqual(await plot.locator(".cut").allTextContents(), ["\u25b230.0 s"]);
    assert.deepEqual(await plot.locator(".axis span").allTextContents(), ["11.3 s", "5.63 s", "0", "step 2", "54", "100"]);
  },

  async ranks(page) {
    assert.match(await page.textContent("#findings"), /physics takes 9.00 s on rank 2 \(node01\)/);
    await page.locator("#tree").getByRole("button", { name: "region" }).press("Enter");
    const inOrder = await names(page);
    assert.ok(inOrder.indexOf("halo") < inOrder.indexOf("output") && inOrder.indexOf("output") < inOrder.indexOf("physics"));

    await page.keyboard.press("/");
    await page.keyboard.type("physics");
    assert.equal((await names(page)).at(-1), "physics");
    assert.ok(!(await names(page)).includes("halo"));
    assert.deepEqual((await bars(page, "Ranks by their time in it")).filter(Boolean), ["1", "1", "1", "1"]);
    await page.fill("#search", "sendrecv");
    assert.deepEqual(await bars(page, "Messages sent, by size"), ["1", "1", "2"]);
    assert.match(await page.locator('table[aria-label="Messages sent, by size"] th').last().textContent(), /^256 B to under 512 B$/);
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
    assert.deepEqual(await page.locator("#matrix-from span").allTextContents(), ["0", "1", "2", "3"]);
    assert.deepEqual(await page.locator("#matrix-scale span").allTextContents(), ["0 B", "100 B", "400 B"]);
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
    assert.equal(await page.textContent("#matches"), "1 of 99000");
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
