import { AxeBuilder } from '@axe-core/playwright'
import { expect } from '@playwright/test'

export async function expectAccessible(page, parts = ['html']) {
  await page.evaluate(() =>
    document
      .getAnimations()
      .filter(({ effect }) => effect.getTiming().iterations < Infinity)
      .forEach((animation) => animation.finish()),
  )
  const { violations } = await parts
    .reduce((axe, part) => axe.include(part), new AxeBuilder({ page }).setLegacyMode())
    .analyze()
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([])
}
