/* Shares a job among the workers, through the game's task system. */
#include "core.h"

typedef struct Job {
    pda_world *world;
    pda_block_fn *run;
    uint32_t parts;
} Job;

static void run_parts(uint32_t begin, uint32_t end, void *user) {
    const Job *job = user;
    uint32_t blocks = job->world->used_blocks;
    for (uint32_t part = begin; part < end; part++)
        job->run(&job->world->workers[part], part * blocks / job->parts, (part + 1) * blocks / job->parts);
}

void pda_share_blocks(pda_world *world, pda_block_fn *run, bool worthwhile) {
    const pda_tasks *tasks = &world->def.tasks;
    Job job = {world, run, (uint32_t)pda_min(world->worker_count, world->used_blocks)};
    if (job.parts > 1 && worthwhile && !world->trace && !world->draw)
        tasks->finish(tasks->user, tasks->enqueue(tasks->user, run_parts, job.parts, &job));
    else
        run(world->workers, 0, world->used_blocks);
}
