/** Players who only stand in the world, so that the console can speak as them. Usage: PORT NAME... */
import { once } from 'node:events'
import protocol from 'minecraft-protocol'

const [port, ...names] = process.argv.slice(2)
process.stdin.on('end', () => process.exit()).resume()

await Promise.all(
  names.map((username) => {
    const options = { host: '127.0.0.1', port: Number(port), username, version: '1.21.11', hideErrors: true }
    const client = protocol.createClient({ ...options, auth: 'offline' })
    client.on('error', () => {})
    return once(client, 'position')
  }),
)
console.log(JSON.stringify({ type: 'ready' }))
