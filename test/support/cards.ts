/** A PDF with one line of text on each page. It has no index, which readers build again. */
export function pdfOf(...pages: string[]) {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, i) => `${4 + 2 * i} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ...pages.flatMap((words, i) => {
      const stream = `BT /F1 20 Tf 20 160 Td (${words}) Tj ET 1 0 1 rg 0 0 400 100 re f`
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 400 200] /Resources << /Font << /F1 3 0 R >> >> /Contents ${5 + 2 * i} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ]
    }),
  ]
  return Buffer.from(
    `%PDF-1.4\n${objects.map((body, i) => `${i + 1} 0 obj\n${body}\nendobj\n`).join('')}trailer\n<< /Root 1 0 R >>\n%%EOF\n`,
  )
}

/** A `.glb` file of one red tetrahedron. */
export function glbOf(more = {}) {
  const corners = [
    [1, 1, 1],
    [1, -1, -1],
    [-1, 1, -1],
    [-1, -1, 1],
  ]
  const points = Buffer.from(
    new Float32Array([0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2].flatMap((i) => corners[i]!)).buffer,
  )
  const json = JSON.stringify({
    ...{ asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }] },
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0.8, 0.1, 0.1, 1], metallicFactor: 0 } }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 12, type: 'VEC3', min: [-1, -1, -1], max: [1, 1, 1] },
    ],
    ...{
      bufferViews: [{ buffer: 0, byteLength: points.length }],
      buffers: [{ byteLength: points.length }],
      ...more,
    },
  })
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)))
  const numbers = (...all: number[]) => Buffer.from(new Uint32Array(all).buffer)
  const chunks = Buffer.concat([
    numbers(text.length),
    Buffer.from('JSON'),
    text,
    numbers(points.length),
    Buffer.from('BIN\0'),
    points,
  ])
  return Buffer.concat([Buffer.from('glTF'), numbers(2, 12 + chunks.length), chunks])
}

export const DIFF = `diff --git a/pay.ts b/pay.ts
--- a/pay.ts
+++ b/pay.ts
@@ -1,2 +1,2 @@
 const order = load()
-post(order)
+retry(post, order)
`

export const FORM = {
  type: 'Stack',
  children: [
    { type: 'Input', props: { name: 'version', label: 'Version', required: true } },
    { type: 'Checkbox', props: { name: 'page', label: 'Page me' } },
    { type: 'Button', props: { label: 'Deploy' } },
  ],
}

/** A card of each kind that needs no other site, with its type as its id, and some words that its picture has. */
export const SAMPLES = {
  markdown: [
    {
      text: '# Rollout\n\nMove to the *queue*.\n\n- [x] Topic\n- [ ] Consumer\n\n> Slowly\n\n| a | b |\n|-|-|\n| 1 | 2 |',
    },
    'Consumer',
  ],
  model: [{ src: `data:model/gltf-binary;base64,${glbOf().toString('base64')}` }, '3D model'],
  app: [{ text: 'export default () => <h1>Hello</h1>' }, 'Live app'],
  code: [{ title: 'send.ts', text: 'const answer = 42\n\tsend(answer)' }, 'answer'],
  diff: [{ text: DIFF }, 'pay.ts'],
  table: [{ text: 'city,orders\nOslo,3\nLima,5\n' }, 'Oslo'],
  chart: [
    {
      spec: {
        mark: 'bar',
        data: { values: [{ city: 'Quito', n: 3 }] },
        encoding: { x: { field: 'city' }, y: { field: 'n', type: 'quantitative' } },
      },
    },
    'Quito',
  ],
  status: [{ status: 'blocked', progress: 60, text: 'Waits on review' }, 'Blocked'],
  tasks: [{}, 'Doing'],
  panel: [{ spec: FORM }, 'Deploy'],
  html: [{ text: '<title>Demo</title><h1>Counter</h1>' }, 'Counter'],
  file: [{ title: 'model.bin', src: 'data:application/octet-stream;base64,AAECAwQ=' }, '5 bytes'],
  mermaid: [{ text: 'pie\n"Europe": 60\n"Asia": 40' }, 'Europe'],
} as const

export const sample = (type: keyof typeof SAMPLES, fields = {}) => ({
  id: type,
  type,
  ...SAMPLES[type][0],
  ...fields,
})

/** In rows of four, so that nothing has to be laid out. */
export const samples = (types = Object.keys(SAMPLES) as (keyof typeof SAMPLES)[]) =>
  types.map((type, i) => sample(type, { x: (i % 4) * 900, y: Math.floor(i / 4) * 600 }))
