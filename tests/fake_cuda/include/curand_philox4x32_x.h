/* Philox4x32-10 under the name that cuRAND gives it, from Salmon and others, "Parallel random
 * numbers: as easy as 1, 2, 3" (2011). */
#ifndef TESTS_FAKE_CUDA_CURAND_PHILOX_H
#define TESTS_FAKE_CUDA_CURAND_PHILOX_H

KERNEL_FN uint4 curand_Philox4x32_10(uint4 counter, uint2 key)
{
    for (uint32_t round = 0; round < 10; round++) {
        const uint64_t left = UINT64_C(0xd2511f53) * counter.x;
        const uint64_t right = UINT64_C(0xcd9e8d57) * counter.z;
        counter = (uint4){
            (uint32_t)(right >> 32) ^ counter.y ^ (key.x + round * 0x9e3779b9), (uint32_t)right,
            (uint32_t)(left >> 32) ^ counter.w ^ (key.y + round * 0xbb67ae85), (uint32_t)left};
    }
    return counter;
}

#endif
