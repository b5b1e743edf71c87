#pragma once

// For a thread that works in bursts: on a core that it shares with a worker, the ticks come first.
// It still gets a tenth of that core, which is more than the store needs. Safe to repeat.
void thread_give_way(void);
