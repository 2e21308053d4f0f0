/* The modules, in the order in which they hear of each event. Whoever includes this file defines
 * MODULE first. */
MODULE(rescue)
MODULE(health)
MODULE(gpu)
MODULE(events)
MODULE(steps)
MODULE(trace)
MODULE(functions)
MODULE(mpi)
MODULE(sites)
MODULE(kokkos)
MODULE(hotspots)
MODULE(openmp)
