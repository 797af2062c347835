export const PROVIDERS = ['anthropic', 'openai', 'google', 'openai-compatible'] as const

export interface ModelSettings {
  /** `PROVIDER/NAME` */
  MODEL?: string
  MODEL_API_KEY?: string
  MODEL_BASE_URL?: string
}

export interface ModelChoice {
  provider: (typeof PROVIDERS)[number]
  name: string
}

/** The model that the settings name, or else what the owner has to set. It never repeats a setting, which could be a misplaced key. */
export function modelChoiceOf({
  MODEL = '',
  MODEL_API_KEY,
  MODEL_BASE_URL,
}: ModelSettings): ModelChoice | { setup: string } {
  const [, prefix, name] = /^([^/]+)\/(.+)$/.exec(MODEL.trim()) ?? []
  const provider = PROVIDERS.find((each) => each === prefix)
  const setup = (what: string): { setup: string } => ({
    setup: `${what} in the server's environment or its .dev.vars, and start it again.`,
  })
  if (!provider || !name)
    return setup(
      `Set MODEL to ${PROVIDERS.map((each) => `${each}/NAME`).join(', ')}, and MODEL_API_KEY to its key,`,
    )
  if (provider === 'openai-compatible')
    return URL.canParse(MODEL_BASE_URL ?? '')
      ? { provider, name }
      : setup("Set MODEL_BASE_URL to the model server's address")
  return MODEL_API_KEY ? { provider, name } : setup(`Set MODEL_API_KEY to a key for ${provider}`)
}
