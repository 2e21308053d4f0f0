// Prints the milliseconds from asking Chromium for a page until it has been drawn.
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

(async () => {
  const browser = await chromium.launch({ executablePath: process.argv[2] });
  const page = await browser.newPage();
  await page.goto(pathToFileURL(process.argv[3]).href);
  await page.waitForSelector("#tree-rows [role=row]");
  console.log(await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))));
  await browser.close();
})();
