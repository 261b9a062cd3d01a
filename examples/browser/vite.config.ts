import { defineConfig } from 'vite';

/** With these the page is cross-origin isolated, and surr uses every core. */
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

export default defineConfig({
  base: './',
  server: { headers },
  preview: { headers },
  // A module worker loads each task, and each file format, when it is first used.
  worker: { format: 'es' },
  // `vite dev` scans neither workers nor a linked package's `#` imports, and would reload the page on meeting them.
  optimizeDeps: {
    entries: ['index.html', 'src/worker/worker.ts'],
    exclude: ['fflate', 'temporal-polyfill'],
  },
  // Plotly's chunks are large, and load on first use.
  build: { chunkSizeWarningLimit: 5000 },
});
