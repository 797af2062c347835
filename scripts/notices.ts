import { readFileSync, writeFileSync } from 'node:fs'
import { build, type Rolldown } from 'vite'
import manifest from '../package.json' with { type: 'json' }
import { fromRoot } from './paths.ts'

/** An entry of the report that Vite's `build.license` writes. */
interface Licence {
  name: string
  version: string
  identifier?: string
  text?: string
}

/** Packages whose fonts, drawings or WebAssembly the build copies, unseen by any bundler. */
const COPIED =
  /^(@fontsource|@twemoji\/|@iconify-json\/|@thesvg\/|@tldraw\/assets$|@jitl\/|@resvg\/|@cwasm\/|harfbuzzjs$)/

const INTRODUCTION = `Drawroom's build contains code, fonts and drawings from the npm packages below, each under its own licence.
The source of each is available from its repository, whose address is given with it. Where a package comes
without a licence text, its entry names the standard licence that applies.

Some files have another licence than the package that they come in:

- The IBM Plex fonts in @tldraw/assets are copyright IBM Corp., and Shantell Sans is copyright The Shantell Sans Project
  Authors. Both are under the SIL Open Font License 1.1, whose text is given below with the Noto fonts.
- The drawings in @twemoji/svg are copyright Twitter, Inc. and other contributors, under CC-BY 4.0:
  https://creativecommons.org/licenses/by/4.0/
- Of @thesvg/icons, only a few CC0 logos and these sets are used. AWS Architecture Icons are copyright Amazon Web Services, Inc., under
  CC-BY-ND 2.0: https://aws.amazon.com/architecture/icons/. Azure's are copyright Microsoft, which permits their use in
  architectural diagrams, training materials and documentation: https://learn.microsoft.com/azure/architecture/icons/.
  Google Cloud's are copyright Google LLC, and Kubernetes' are copyright The Kubernetes Authors, both under Apache 2.0.
- The WebAssembly in @jsquash/webp is libwebp, copyright Google Inc., under the BSD 3-Clause licence. That in @jsquash/avif is libavif,
  copyright Joe Drago, and libaom, copyright the Alliance for Open Media, both under the BSD 2-Clause licence.
- The WebAssembly in @cwasm/jpeg-turbo is libjpeg-turbo, copyright D. R. Commander and others, under the IJG and BSD 3-Clause licences.
  This software is based in part on the work of the Independent JPEG Group.
- The logos in @iconify-json/logos were collected by Gil Barbara. Each is a trademark of its owner.`

/** The folder of the package that holds a file, such as `node_modules/a/node_modules/@b/c`. */
const packageOf = (file: string): string | undefined =>
  /node_modules\/(.*\/node_modules\/)?(@[^/]+\/)?[^/]+/.exec(file.replaceAll('\\', '/'))?.[0]

/** Vite reports the licences of whatever it bundles, so it is given each package's manifest to bundle. */
async function licencesOf(manifests: string[]): Promise<Licence[]> {
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, license: { fileName: 'licences.json' }, rolldownOptions: { input: manifests } },
  })) as Rolldown.RolldownOutput
  const report = output.find(({ fileName }) => fileName === 'licences.json') as Rolldown.OutputAsset
  return JSON.parse(String(report.source)) as Licence[]
}

/** Writes the licence of every package that one of the `bundled` files belongs to. */
export async function writeNotices(path: string, bundled: string[]): Promise<void> {
  const copied = Object.keys(manifest.devDependencies).filter((name) => COPIED.test(name))
  const folders = [
    ...bundled.flatMap((file) => packageOf(file) ?? []),
    ...copied.map((name) => `node_modules/${name}`),
  ]
  const manifests = [...new Set(folders)].map((folder) => fromRoot(folder, 'package.json'))
  const repositories = new Map(
    manifests.map((file) => {
      const { name, repository } = JSON.parse(readFileSync(file, 'utf8')) as {
        name: string
        repository?: string | { url: string }
      }
      return [name, typeof repository === 'object' ? repository.url : repository]
    }),
  )
  const sections = (await licencesOf(manifests)).map(({ name, version, identifier, text }) =>
    [`${name} ${version}`, identifier, repositories.get(name), text && `\n${text}`]
      .filter(Boolean)
      .join('\n'),
  )
  writeFileSync(path, `${[INTRODUCTION, ...sections].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`)
}
