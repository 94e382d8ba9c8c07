/* What the stand-in driver looks for in a module. It comes after the kernel's source. */
#ifndef TESTS_FAKE_CUDA_ENTRY_POINTS_H
#define TESTS_FAKE_CUDA_ENTRY_POINTS_H

__shared__ __align__(16) unsigned char shared_memory[FAKE_SHARED_BYTES];

fake_processor processor = {
    .dynamic_shared = shared_memory, .shared_begin = __start_shared, .shared_end = __stop_shared};

/* C cannot unpack cuLaunchKernel's arguments without knowing their types, so each kernel has a
 * function here, launch_NAME. */
#define LAUNCH_ARGUMENT(i) (*(const gpuLaunch *)arguments[i])
#define ADDRESS_ARGUMENT(i) (*(void **)arguments[i])

#ifdef KERNELS_GPU_FLOOR_H
void launch_propose(void **arguments)
{
    propose(*(const floorJob *)arguments[0]);
}

void launch_inspect(void **arguments)
{
    inspect(*(const floorJob *)arguments[0]);
}
#else
void launch_simulate(void **arguments)
{
    simulate(LAUNCH_ARGUMENT(0), ADDRESS_ARGUMENT(1), ADDRESS_ARGUMENT(2), ADDRESS_ARGUMENT(3));
}
#endif

#ifdef KERNELS_GPU_SLICED_H
void launch_simulate_sliced(void **arguments)
{
    simulate_sliced(LAUNCH_ARGUMENT(0), ADDRESS_ARGUMENT(1), ADDRESS_ARGUMENT(2),
                    ADDRESS_ARGUMENT(3), *(const slicedLaunch *)arguments[4]);
}
#endif

#ifdef KERNELS_GPU_OSD_H
#define LAUNCH_OSD(kernel)                                                                         \
    void launch_##kernel(void **arguments)                                                         \
    {                                                                                              \
        kernel(LAUNCH_ARGUMENT(0), ADDRESS_ARGUMENT(1), ADDRESS_ARGUMENT(2), ADDRESS_ARGUMENT(3),  \
               *(const osdLaunch *)arguments[4]);                                                  \
    }
LAUNCH_OSD(sum_posteriors)
LAUNCH_OSD(run_osd)
#endif

#ifdef KERNELS_GPU_ENCODE_H
void launch_encode(void **arguments)
{
    encode(LAUNCH_ARGUMENT(0), ADDRESS_ARGUMENT(1));
}
#endif

#endif
