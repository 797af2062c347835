import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react()],
  logLevel: 'warn',
  build: {
    outDir: '../dist/client',
    // The fonts are built beside it; scripts/build.ts empties assetsDir.
    emptyOutDir: false,
    assetsDir: 'app',
    // tldraw refers to each icon as a fragment of one SVG file, which a data URL cannot have.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 3000,
  },
})
