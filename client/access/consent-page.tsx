import { useMutation, useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect } from 'react'
import { CONSENT_PATH, type ConsentAnswer, type ConsentRequest } from '../../protocol/consent.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { clip } from '../../protocol/wording.ts'
import { fetchJson, reasonOf } from '../api.ts'
import { Failed, Loading } from '../board/states.tsx'
import { type Fields, Form } from '../ui/form.tsx'
import { FormPage } from './form-page.tsx'
import { termsOf, TokenTerms } from './terms.tsx'

/** The OAuth consent page, on which a member allows or denies an app. */
export function ConsentPage(): ReactNode {
  const path = CONSENT_PATH + location.search
  const { data: app, error } = useQuery({
    queryKey: ['consent'],
    queryFn: () => fetchJson<ConsentRequest>('GET', path),
    staleTime: Infinity,
  })
  const answer = useMutation({
    async mutationFn({ deny, ...fields }: Fields) {
      const body: ConsentAnswer = deny ? {} : { allow: termsOf(fields) }
      location.assign((await fetchJson<{ redirect: string }>('POST', path, body)).redirect)
    },
  })
  useEffect(() => void (document.title = 'Connect an app · Drawroom'), [])

  if (!app)
    return error ? <Failed title="This app cannot be connected" detail={reasonOf(error)} /> : <Loading />
  const name = clip(app.name.replace(/[\s\p{C}]+/gu, ' ').trim(), LIMITS.nameLength)
  return (
    <FormPage
      title={`Connect “${name}”?`}
      detail={
        <>
          {app.publisher && (
            <>
              It says that it is from <strong>{app.publisher}</strong>.{' '}
            </>
          )}
          Access will be sent to <strong>{app.redirectHost}</strong>
          {app.redirectIsLoopback && ', which is an app on this computer'}. The app chose its own name, so go
          on only if you have just started connecting it.
        </>
      }
    >
      {answer.isSuccess ? (
        <p role="status">Going back to the app…</p>
      ) : (
        <Form action={answer}>
          <TokenTerms name={name} mustChoose />
          <div className="form-row">
            <button className="button primary">Allow</button>
            <button className="button outlined" name="deny" value="true" formNoValidate>
              Deny
            </button>
          </div>
        </Form>
      )}
    </FormPage>
  )
}
