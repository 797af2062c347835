import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'

/** By the real o200k tokenizer. What is not text is counted as its JSON. */
export const tokens = (value: unknown) =>
  countTokens(typeof value === 'string' ? value : JSON.stringify(value), { disallowedSpecial: new Set() })
