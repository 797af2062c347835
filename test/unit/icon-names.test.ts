import { expect, test } from 'vitest'
import { IconNames } from '../../shapes/icons/names.ts'

const names = new IconNames([
  ['lucide/lock'],
  ['lucide/user', 'person'],
  ['logos/postgresql', 'postgres'],
  ['logos/nodejs'],
  ['logos/c-plusplus'],
  ['logos/kafka'],
  ['aws/simple-storage-service', 's3'],
  ['aws/step-functions'],
  ['k8s/user'],
  ['gcp/cloud-run'],
])

test.each([
  ['PostgreSQL', 'logos/postgresql'],
  ['devicon:postgres', 'logos/postgresql'],
  ['Node.js', 'logos/nodejs'],
  ['C++', 'logos/c-plusplus'],
  ['Apache Kafka', 'logos/kafka'],
  ['Amazon S3', 'aws/simple-storage-service'],
  ['logos:aws-s3', 'aws/simple-storage-service'],
  ['aws/StepFunction', 'aws/step-functions'],
  ['Google Cloud Run', 'gcp/cloud-run'],
  ['fa:fa-user', 'lucide/user'],
  ['kubernetes user', 'k8s/user'],
  ['azure s3', undefined],
  ['service', undefined],
  ['constructor', undefined],
  ['', undefined],
])('the name %j means %s', (name, id) => expect(names.find(name)).toBe(id))

test('a search matches the starts of words, within the set that it names', () => {
  expect(names.search('aws st', 9)).toEqual(['aws/step-functions', 'aws/simple-storage-service'])
  expect(names.search('user', 9)).toEqual(['lucide/user', 'k8s/user'])
  expect(names.nearest('postgers', 1)).toEqual(['logos/postgresql'])
})
