const MIDDLE_EAST = /^(AE|BH|IL|IQ|IR|JO|KW|LB|OM|PS|QA|SA|SY|YE)$/

/**
 * Cloudflare's region for the place that a request came from. An object is made near its first caller, and a board's
 * is the workspace. So without a hint, every board would be where the workspace is.
 */
export function locationHintOf(
  place: { continent?: unknown; country?: unknown; longitude?: unknown } = {},
): DurableObjectLocationHint | undefined {
  const longitude = Number(place.longitude ?? NaN)
  const regions: Record<string, DurableObjectLocationHint> = {
    NA: longitude < -100 ? 'wnam' : 'enam',
    SA: 'sam',
    EU: longitude > 15 ? 'eeur' : 'weur',
    AF: 'afr',
    AS: MIDDLE_EAST.test(String(place.country)) ? 'me' : 'apac',
    OC: 'oc',
  }
  return regions[String(place.continent)]
}
