/** What Mermaid imports in place of the libraries that only its drawing needs (scripts/bundle.ts). */
export default { use(): void {} }
