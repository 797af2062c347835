const PROVIDERS = ['anthropic', 'openai', 'google', 'openai-compatible'] as const

export type Provider = (typeof PROVIDERS)[number]

export interface ModelSettings {
  /** `PROVIDER/NAME` */
  MODEL?: string
  MODEL_API_KEY?: string
  MODEL_BASE_URL?: string
  IMAGE_MODEL?: string
  IMAGE_API_KEY?: string
  IMAGE_BASE_URL?: string
}

export interface ModelChoice {
  provider: Provider
  name: string
  apiKey?: string
  baseURL?: string
  /** The settings that these came from, for an error to name. */
  settings: { model: keyof ModelSettings; key: keyof ModelSettings; url: keyof ModelSettings }
}

/** The configured model, or instructions for the owner. These never quote a setting, which could be a misplaced key. */
export type Chosen = ModelChoice | { setup: string }

const prefixOf = (model = ''): string => model.trim().split('/')[0]!

function choose(
  env: ModelSettings,
  settings: ModelChoice['settings'],
  providers: readonly Provider[],
): Chosen {
  const { model, key, url } = settings
  const [, prefix, name] = /^([^/]+)\/(.+)$/.exec(env[model]?.trim() ?? '') ?? []
  const provider = providers.find((each) => each === prefix)
  const setup = (what: string): Chosen => ({
    setup: `${what} in the server's environment or its .dev.vars, and start it again.`,
  })
  if (!provider || !name)
    return setup(
      `Set ${model} to ${providers.map((each) => `${each}/NAME`).join(', ')}, and ${key} to its key,`,
    )
  if (provider === 'openai-compatible' && !URL.canParse(env[url] ?? ''))
    return setup(`Set ${url} to the model server's address`)
  if (provider !== 'openai-compatible' && !env[key]) return setup(`Set ${key} to a key for ${provider}`)
  return { provider, name, apiKey: env[key], baseURL: env[url] || undefined, settings }
}

export const modelChoiceOf = (env: ModelSettings): Chosen =>
  choose(env, { model: 'MODEL', key: 'MODEL_API_KEY', url: 'MODEL_BASE_URL' }, PROVIDERS)

/** The image model reuses the text model's key only if both are on the same server. */
export function imageChoiceOf(env: ModelSettings): Chosen {
  const isSameServer = !env.MODEL || env.MODEL_BASE_URL || prefixOf(env.MODEL) === prefixOf(env.IMAGE_MODEL)
  const own = isSameServer && !env.IMAGE_API_KEY && !env.IMAGE_BASE_URL ? 'MODEL' : 'IMAGE'
  const painters = PROVIDERS.filter((provider) => provider !== 'anthropic')
  return choose(env, { model: 'IMAGE_MODEL', key: `${own}_API_KEY`, url: `${own}_BASE_URL` }, painters)
}
