import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react()],
  logLevel: 'warn',
  resolve: {
    alias: {
      'three/examples/jsm/libs/meshopt_decoder.module.js': `${import.meta.dirname}/../cards/model/no-meshopt.ts`,
    },
  },
  server: {
    // Local mode has no sign-in, so another site's page may neither read nor frame `npm run dev`.
    cors: false,
    headers: { 'content-security-policy': "frame-ancestors 'none'" },
    // By default Vite serves the whole repository, with .dev.vars and the boards' storage.
    fs: { allow: ['.', '../cards', '../protocol', '../shapes', '../node_modules'] },
  },
  // The imports in @tldraw/assets end in `?url`, which only Vite's own pipeline reads.
  optimizeDeps: { exclude: ['@tldraw/assets'] },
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
