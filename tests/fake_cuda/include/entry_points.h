/* Comes after a kernel's source. C cannot unpack cuLaunchKernel's arguments without knowing their
 * types, so each kernel has a function here, which the driver finds as launch_NAME. */
#ifndef TESTS_FAKE_CUDA_ENTRY_POINTS_H
#define TESTS_FAKE_CUDA_ENTRY_POINTS_H

#define LAUNCH_ARGUMENT(i) (*(const gpuLaunch *)arguments[i])
#define ADDRESS_ARGUMENT(i) (*(void **)arguments[i])

void launch_simulate(void **arguments)
{
    simulate(LAUNCH_ARGUMENT(0), ADDRESS_ARGUMENT(1), ADDRESS_ARGUMENT(2), ADDRESS_ARGUMENT(3));
}

#ifdef KERNELS_GPU_ENCODE_H
void launch_encode(void **arguments)
{
    encode(LAUNCH_ARGUMENT(0), ADDRESS_ARGUMENT(1));
}
#endif

#endif
