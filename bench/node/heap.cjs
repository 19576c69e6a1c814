/** Preloaded into the body. After each full collection it writes the bytes that survived to the home. */
const { renameSync, writeFileSync } = require('node:fs')
const { join } = require('node:path')
const { constants, PerformanceObserver } = require('node:perf_hooks')
const { isMainThread } = require('node:worker_threads')

const file = join(process.env.GOLEM_HOME, 'heap.json')

function record() {
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  writeFileSync(`${file}.part`, JSON.stringify({ heapUsed, arrayBuffers }))
  renameSync(`${file}.part`, file)
}

if (isMainThread) {
  record()
  new PerformanceObserver((list) => {
    if (list.getEntries().some(({ detail }) => detail.kind === constants.NODE_PERFORMANCE_GC_MAJOR)) record()
  }).observe({ entryTypes: ['gc'] })
}
