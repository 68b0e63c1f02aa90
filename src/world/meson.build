core_sources += files(
  'bodies.c', 'body.c', 'body_queries.c', 'broad_phase.c', 'event_queue.c', 'events.c',
  'family.c', 'hit_queries.c', 'pairs.c', 'pool.c', 'rules.c', 'tags.c', 'world.c', 'world_tags.c',
)
core_kernel_sources += files('hit_search_kernel.c', 'pairs_kernel.c', 'view_search_kernel.c')
