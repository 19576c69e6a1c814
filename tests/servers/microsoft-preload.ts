/** Loaded through NODE_OPTIONS. It puts stand-ins in the place of the login services, so that none can be reached. */
import { appendFileSync } from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { Services } from '../../body/test/support/microsoft.ts'

const services = new Services()
globalThis.fetch = services.fetch

/** Notes each request to vouch for the player in the file that STAND_IN_SESSIONS names. */
const sessions = http.createServer(async (request, response) => {
  appendFileSync(String(process.env.STAND_IN_SESSIONS), await text(request))
  response.writeHead(204).end()
})
sessions.listen(0, '127.0.0.1').unref()
Object.assign(https, {
  request: ({ method, path, headers }: http.RequestOptions) =>
    http.request({ host: '127.0.0.1', port: (sessions.address() as AddressInfo).port, method, path, headers }),
})
