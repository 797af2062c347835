import { z } from 'zod'

/** The part of JSON Schema that the contracts use. */
export interface JsonSchema {
  type?: string
  description?: string
  enum?: string[]
  anyOf?: JsonSchema[]
  properties?: Record<string, JsonSchema>
  required?: string[]
  items?: JsonSchema
  minLength?: number
  maxItems?: number
}

const schemas = new WeakMap<z.ZodType, JsonSchema>()

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  if (!schemas.has(schema)) schemas.set(schema, z.toJSONSchema(schema, { io: 'input' }) as JsonSchema)
  return schemas.get(schema)!
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** It looks no deeper than it has to, so it is safe on a value that would overflow the stack. */
export const isWithinDepth = (value: unknown, depth: number): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (depth > 0 && Object.values(value).every((part) => isWithinDepth(part, depth - 1)))
