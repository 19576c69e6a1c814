/** Saves a picture of the page. Usage: photograph.ts CHROMIUM LINK FILE */
import { launch, pictureDrawn } from './browser.ts'

/** The body sends its sections in several answers, and the page cannot tell which is the last. */
const SECTIONS_MS = 10_000

const [chromium, link, path] = process.argv.slice(2)
const browser = await launch(chromium)
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 880 }, deviceScaleFactor: 1.25 })
  page.setDefaultTimeout(180_000)
  await page.goto(link)
  await page.waitForTimeout(SECTIONS_MS)
  await page.mouse.move(500, 300)
  await page.mouse.wheel(0, 700)
  await page.mouse.down()
  await page.mouse.move(310, 288)
  await page.mouse.up()
  await pictureDrawn(page)
  await page.screenshot({ path, quality: 84 })
} finally {
  await browser.close()
}
