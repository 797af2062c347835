import type { DrawInput } from '../../protocol/operations/draw.ts'

const PLAN = `# Open on Sundays

- [x] Count the bikes that come back late
- [ ] Price a second shift
- [ ] Tell the riders

Tick a box, or double-click to edit.`

const DIFF = `--- a/fares.ts
+++ b/fares.ts
@@ -1,3 +1,3 @@
 export function fare(minutes: number): number {
-  return minutes * 0.2
+  return Math.min(minutes * 0.2, 12)
 }
`

const BELL = `<body style="font: 20px sans-serif; text-align: center; padding-top: 48px">
<button style="font: inherit" onclick="rings.textContent++">Ring the bell</button>
<p>Rung <span id="rings">0</span> times</p>`

const FARE = `import { useState } from 'react'

export default function Fare() {
  const [minutes, setMinutes] = useState(25)
  return (
    <label className="block p-6 text-xl">
      {minutes} minutes cost {Math.min(minutes * 0.2, 12).toFixed(2)}
      <input className="mt-4 w-full" type="range" max={90} value={minutes} onChange={(event) => setMinutes(Number(event.target.value))} />
    </label>
  )
}`

/** Every kind of card but a web page, which would have the demo call another site, and a 3D model, which is a large file. */
export const CARDS_PAGE: DrawInput = {
  page: 'Cards',
  shapes: [
    { id: 'card-plan', type: 'markdown', title: 'Plan', text: PLAN },
    { id: 'card-fix', type: 'diff', title: 'Click a line number to comment', text: DIFF },
    {
      id: 'card-source',
      type: 'code',
      title: 'dock.py',
      text: 'def is_free(dock):\n    return dock.bike is None\n',
    },
    { id: 'card-counts', type: 'table', title: 'Rides', text: 'Day,Rides\nThu,410\nFri,520\nSat,760' },
    {
      id: 'card-trend',
      type: 'chart',
      title: 'Rides by day',
      spec: { mark: 'bar', encoding: { x: { field: 'Day' }, y: { field: 'Rides' } } },
    },
    {
      id: 'card-repairs',
      type: 'status',
      title: 'Repairs',
      status: 'working',
      progress: 60,
      text: '18 of 30 bikes',
    },
    {
      id: 'card-vote',
      type: 'panel',
      title: 'Opening time',
      spec: {
        type: 'Stack',
        children: [
          { type: 'Radio', props: { name: 'opens', label: 'Open at', options: ['8:00', '10:00'] } },
          { type: 'Button', props: { label: 'Tell the agent' } },
        ],
      },
    },
    { id: 'card-bell', type: 'html', title: 'Select it to use it', text: BELL, w: 400, h: 260 },
    { id: 'card-fare', type: 'app', title: 'What a ride costs', text: FARE, w: 400, h: 260 },
    { id: 'card-riders', type: 'mermaid', text: 'pie title Riders\n"Members": 70\n"Visitors": 30' },
    {
      id: 'card-firmware',
      type: 'file',
      title: 'lock.bin',
      src: 'data:application/octet-stream;base64,AAECAwQ=',
    },
    { id: 'card-work', type: 'tasks', h: 260 },
  ],
  arrows: [{ from: 'card-counts', to: 'card-trend' }],
}
