// One process for all suites, because each new one spends two seconds compiling the protocol. A suite also runs alone.
import './suites/blocks.ts'
import './suites/commands.ts'
import './suites/lockstep.ts'
import './suites/mobs.ts'
import './suites/players.ts'
import './suites/process.ts'
import './suites/terrain.ts'
import './suites/windows.ts'
