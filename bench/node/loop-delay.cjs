/** Preloaded into the body. One SIGUSR2 starts measuring the event loop's delay; the next writes it to the home. */
const { renameSync, writeFileSync } = require('node:fs')
const { join } = require('node:path')
const { monitorEventLoopDelay } = require('node:perf_hooks')

const INTERVAL_MS = 10
let histogram

process.on('SIGUSR2', () => {
  if (!histogram) {
    histogram = monitorEventLoopDelay({ resolution: INTERVAL_MS })
    histogram.enable()
    return
  }
  histogram.disable()
  // Node records the whole time between two of its timer's turns.
  const late = (nanoseconds) => nanoseconds / 1e6 - INTERVAL_MS
  const result = { p99: late(histogram.percentile(99)), longest: late(histogram.max), samples: histogram.count }
  const file = join(process.env.GOLEM_HOME, 'loop-delay.json')
  writeFileSync(`${file}.part`, JSON.stringify(result))
  renameSync(`${file}.part`, file)
  histogram = undefined
})
