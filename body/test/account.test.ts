/** Logging in and staying logged in, against stand-ins for the services. */
import assert from 'node:assert/strict'
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type TestContext, test } from 'node:test'
import { logIn, resumeSession, sessionFailure } from '../src/game/joining/account.ts'
import { PLAYER, Services } from './support/microsoft.ts'

const [CODE, TOKEN, PROFILE] = ['/oauth20_connect.srf', '/oauth20_token.srf', '/minecraft/profile']
const LIBRARY_PAUSE_MS = 2000

function setUp(t: TestContext) {
  const folder = mkdtempSync(join(tmpdir(), 'account-'))
  const services = new Services()
  const wait = setTimeout
  t.mock.method(globalThis, 'fetch', services.fetch)
  t.mock.method(globalThis, 'setTimeout', (run, ms, ...args) => wait(run, ms === LIBRARY_PAUSE_MS ? 0 : ms, ...args))
  const printers = ['log', 'info', 'warn', 'debug', 'error'].map((name) => t.mock.method(console, name, () => {}))
  t.after(() => {
    rmSync(folder, { recursive: true })
    assert.deepEqual(
      printers.flatMap((printer) => printer.mock.calls),
      [],
    )
  })
  return { services, file: join(folder, 'account.json') }
}

const fails = (work: Promise<unknown>, reason: string, words: RegExp, retry = false) =>
  assert.rejects(work, (error) => {
    assert.deepEqual([error.reason, error.retry], [reason, retry])
    assert.match(error.message, words)
    assert.doesNotMatch(error.message, /SECRET/)
    return true
  })

test('a login is kept from other users, and renewed without a code', async (t) => {
  const { services, file } = setUp(t)
  const codes = []
  assert.equal(await logIn(file, ({ code }) => codes.push(code)), PLAYER.name)
  const before = readFileSync(file, 'utf8')
  const session = await resumeSession(file)
  assert.deepEqual([session.token, session.profile, codes], ['SECRET-minecraft', PLAYER, ['CLAY1234']])
  assert.ok(session.profileKeys.private)
  assert.notEqual(readFileSync(file, 'utf8'), before)
  assert.equal(services.asked.filter((path) => path === CODE).length, 1)
  if (process.platform !== 'win32') assert.equal(statSync(file).mode & 0o777, 0o600)
})

const LATER_FAILURES = [
  [TOKEN, [400, { error: 'invalid_grant', echo: 'SECRET' }], 'login-expired', /golem-mcp login/, false],
  [TOKEN, 'unreachable', 'login-service-down', /ENOTFOUND/, true],
  [PROFILE, [429, { echo: 'SECRET' }], 'login-service-down', /HTTP 429/, true],
  [PROFILE, [401, {}], 'login-expired', /golem-mcp login/, false],
  [PROFILE, [404, {}], 'no-profile', /own the game/, false],
  ['/xsts/authorize', [401, { XErr: 2148916238 }], 'account-refused', /under 18/, false],
  ['/xsts/authorize', [401, { XErr: 7, echo: 'SECRET' }], 'account-refused', /error 7/, false],
]

for (const [path, answer, reason, words, retry] of LATER_FAILURES) {
  test(`${JSON.stringify(answer)} from ${path} is ${reason}, and asks for no code`, async (t) => {
    const { services, file } = setUp(t)
    await logIn(file, () => {})
    services.asked.length = 0
    services.failing.set(path, answer)
    await fails(resumeSession(file), reason, words, retry)
    assert.ok(!services.asked.includes(CODE))
    services.failing.clear()
    assert.deepEqual((await resumeSession(file)).profile, PLAYER)
  })
}

test('a login that fails leaves the earlier one as it was', async (t) => {
  const { services, file } = setUp(t)
  services.failing.set(PROFILE, [404, {}])
  await fails(
    logIn(file, () => {}),
    'no-profile',
    /own the game/,
  )
  assert.ok(!existsSync(file))
  services.failing.clear()
  await logIn(file, () => {})
  const kept = readFileSync(file, 'utf8')
  services.failing.set(TOKEN, [400, { error: 'authorization_declined' }])
  await fails(
    logIn(file, () => {}),
    'login-declined',
    /again/,
  )
  assert.equal(readFileSync(file, 'utf8'), kept)
})

test('a missing or damaged file says to log in, and asks no service', async (t) => {
  const { services, file } = setUp(t)
  for (const text of [undefined, '', '{"live', 'null', '{}']) {
    if (text !== undefined) writeFileSync(file, text)
    await fails(resumeSession(file), 'not-logged-in', /golem-mcp login/)
  }
  assert.deepEqual(services.asked, [])
})

test("the session service's refusals are told apart", () => {
  const said = ['ForbiddenOperationException', 'InsufficientPrivilegesException', 'request failed: ETIMEDOUT']
  assert.deepEqual(
    said.map((message) => sessionFailure(new Error(message)).reason),
    ['login-expired', 'account-refused', 'login-service-down'],
  )
})
