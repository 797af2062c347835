/** An icon as shapes/icons/icon-picture.tsx writes it. */
const ICON = /<image data-icon="" ([^<>]*) href="data:image\/svg\+xml;base64,([^"]*)"><\/image>/g

/** Gives an SVG's ids and classes a prefix, so that they cannot meet another's. */
const withScope = (svg: string, scope: string): string =>
  svg
    .replace(/ id="|url\(["']?#|href="#/g, `$&${scope}`)
    .replace(/(?<= class=")[^"]*/g, (names) => names.replace(/\S+/g, `${scope}$&`))
    .replace(/<style.*?<\/style>/gs, (sheet) => sheet.replace(/\.(?=[a-z_][^{};]*\{)/gi, `.${scope}`))

/** resvg draws each SVG image on a layer as large as the whole picture. As elements of the picture, icons cost almost nothing. */
export const withIconsInline = (picture: string): string =>
  picture.replace(ICON, (_image, box: string, data: string, at: number) => {
    const svg = withScope(atob(data), `icon${at}-`)
    const placed = svg.replace(
      /<svg[^>]*/,
      (open) => `${open.replace(/\s(x|y|width|height)="[^"]*"/g, '')} ${box}`,
    )
    return `<g stroke-linecap="butt" stroke-linejoin="miter">${placed}</g>`
  })
