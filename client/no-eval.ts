import { config } from 'zod'

// zod tries `new Function` as it makes its first schema, which Firefox reports as a breach of the page's policy.
config({ jitless: true })
