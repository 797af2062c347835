/**
 * What Mermaid imports in place of DOMPurify, which needs a browser (scripts/bundle.ts). No label is
 * ever shown as HTML: canvas/mermaid/label.ts takes its text and a few marks, and studio/diagram its text.
 */
export default { sanitize: (text: string): string => text, addHook(): void {} }
