/** What Mermaid imports in place of the libraries for formulas and for a mindmap's layout (scripts/bundle.ts). */
export default {}
