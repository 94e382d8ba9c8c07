/* bundleElt on a GPU: 1, 2 or 4 registers of a thread, each with one float or two FP16 numbers. */
#ifndef KERNELS_BUNDLE_GPU_H
#define KERNELS_BUNDLE_GPU_H

#include "bundle/slot.h"

#define PKTS_PER_BUNDLE (SLOTS_PER_ELT * SAMPLES_PER_SLOT)
#define BUNDLE_PARTS PKTS_PER_BUNDLE

typedef struct __align__(4 * SLOTS_PER_ELT)
{
    uint32_t slot[SLOTS_PER_ELT];
}
bundleElt;

#define SET_SLOT(number, value)                                                                    \
    {                                                                                              \
        enum { s = (number) };                                                                     \
        result.slot[s] = value;                                                                    \
    }
#define SET_SLOTS_1(value) SET_SLOT(0, value)
#define SET_SLOTS_2(value) SET_SLOTS_1(value) SET_SLOT(1, value)
#define SET_SLOTS_4(value) SET_SLOTS_2(value) SET_SLOT(2, value) SET_SLOT(3, value)
#if SLOTS_PER_ELT == 1
#define SET_SLOTS SET_SLOTS_1
#elif SLOTS_PER_ELT == 2
#define SET_SLOTS SET_SLOTS_2
#else
#define SET_SLOTS SET_SLOTS_4
#endif

/* The body of a function that returns the bundle whose slot s is `value`. It has no loop, because
 * NVRTC would take most of a minute to unroll the thousands in a large kernel. */
#define RETURN_SLOTS(value)                                                                        \
    bundleElt result;                                                                              \
    SET_SLOTS(value)                                                                               \
    return result

KERNEL_FN bundleElt bundle_broadcast(float x)
{
    RETURN_SLOTS(slot_broadcast(x));
}

KERNEL_FN bundleElt bundle_add(bundleElt a, bundleElt b)
{
    RETURN_SLOTS(slot_add(a.slot[s], b.slot[s]));
}

KERNEL_FN bundleElt bundle_subtract(bundleElt a, bundleElt b)
{
    RETURN_SLOTS(slot_subtract(a.slot[s], b.slot[s]));
}

KERNEL_FN bundleElt bundle_multiply(bundleElt a, bundleElt b)
{
    RETURN_SLOTS(slot_multiply(a.slot[s], b.slot[s]));
}

KERNEL_FN bundleElt bundle_fma(bundleElt a, bundleElt b, bundleElt c)
{
    RETURN_SLOTS(slot_fma(a.slot[s], b.slot[s], c.slot[s]));
}

KERNEL_FN bundleElt bundle_fma_relu(bundleElt a, bundleElt b, bundleElt c)
{
    RETURN_SLOTS(slot_fma_relu(a.slot[s], b.slot[s], c.slot[s]));
}

KERNEL_FN bundleElt bundle_minimum(bundleElt a, bundleElt b)
{
    RETURN_SLOTS(slot_minimum(a.slot[s], b.slot[s]));
}

KERNEL_FN bundleElt bundle_maximum(bundleElt a, bundleElt b)
{
    RETURN_SLOTS(slot_maximum(a.slot[s], b.slot[s]));
}

KERNEL_FN bundleElt bundle_magnitude(bundleElt a)
{
    RETURN_SLOTS(slot_magnitude(a.slot[s]));
}

KERNEL_FN bundleElt bundle_negate(bundleElt a)
{
    RETURN_SLOTS(slot_negate(a.slot[s]));
}

KERNEL_FN bundleElt bundle_with_sign_of(bundleElt positive, bundleElt a)
{
    RETURN_SLOTS(positive.slot[s] | (a.slot[s] & SLOT_SIGNS));
}

KERNEL_FN bundleElt bundle_select(uint32_t lanes, bundleElt a, bundleElt b)
{
    RETURN_SLOTS(slot_select(lanes >> s * SAMPLES_PER_SLOT, a.slot[s], b.slot[s]));
}

KERNEL_FN bundleElt bundle_zero_where_negative(bundleElt a, bundleElt test)
{
    RETURN_SLOTS(slot_zero_where_negative(a.slot[s], test.slot[s]));
}

/* Loads global memory that will not be needed again soon. The cache hint is given only for bundles
 * of one slot. */
KERNEL_FN bundleElt bundle_load_streaming(const bundleElt *at)
{
    if (SLOTS_PER_ELT > 1)
        return *at;
    RETURN_SLOTS(load_streaming(at->slot));
}

KERNEL_FN void bundle_store_streaming(bundleElt *at, bundleElt a)
{
    if (SLOTS_PER_ELT > 1)
        *at = a;
    else
        store_streaming(at->slot, a.slot[0]);
}

KERNEL_FN uint32_t bundle_negative(bundleElt a)
{
    uint32_t lanes = 0;
    UNROLL
    for (int s = 0; s < SLOTS_PER_ELT; s++)
        lanes |= slot_negative(a.slot[s]) << s * SAMPLES_PER_SLOT;
    return lanes;
}

KERNEL_FN uint32_t bundle_zero(bundleElt a)
{
    uint32_t lanes = 0;
    UNROLL
    for (int s = 0; s < SLOTS_PER_ELT; s++)
        lanes |= slot_zero(a.slot[s]) << s * SAMPLES_PER_SLOT;
    return lanes;
}

/* bundle_lane and bundle_set_lane need a bundle in memory. For a bundle in registers, use
 * bundle_part and bundle_set_part. */
KERNEL_FN float bundle_lane(const bundleElt *a, uint32_t lane)
{
    return sample_value(((const sampleBits *)a)[lane]);
}

KERNEL_FN void bundle_set_lane(bundleElt *a, uint32_t lane, float x)
{
    ((sampleBits *)a)[lane] = sample_of(x);
}

KERNEL_FN realVec bundle_part(bundleElt a, int part)
{
    const int shift = part % SAMPLES_PER_SLOT * SAMPLE_WIDTH;
    return sample_value((sampleBits)(a.slot[part / SAMPLES_PER_SLOT] >> shift));
}

/* Parts must be set in ascending order. */
KERNEL_FN void bundle_set_part(bundleElt *a, int part, realVec x)
{
    const int shift = part % SAMPLES_PER_SLOT * SAMPLE_WIDTH;
    uint32_t *slot = &a->slot[part / SAMPLES_PER_SLOT];
    *slot = (shift ? *slot : 0) | (uint32_t)sample_of(x) << shift;
}

KERNEL_FN bundleElt bundle_divide(bundleElt a, bundleElt b)
{
    bundleElt quotient;
    UNROLL
    for (int part = 0; part < BUNDLE_PARTS; part++)
        bundle_set_part(&quotient, part, bundle_part(a, part) / bundle_part(b, part));
    return quotient;
}

#if HAS_SIGNED_MIN

typedef bundleElt signedMin;
#define signed_min_of(a) (a)
#define signed_min_of_positive(a) (a)
#define signed_min_value(a) (a)
#define signed_min_magnitude(a) bundle_magnitude(a)

KERNEL_FN signedMin signed_min_join(signedMin a, signedMin b)
{
    RETURN_SLOTS(slot_signed_min(a.slot[s], b.slot[s]));
}

#else

typedef struct {
    bundleElt magnitude, sign;
} signedMin;

KERNEL_FN bundleElt without_signs(bundleElt a)
{
    RETURN_SLOTS(a.slot[s] & ~SLOT_SIGNS);
}

KERNEL_FN bundleElt product_of_signs(bundleElt a, bundleElt b)
{
    RETURN_SLOTS(a.slot[s] ^ b.slot[s]);
}

KERNEL_FN signedMin signed_min_of(bundleElt a)
{
    const signedMin result = {without_signs(a), a};
    return result;
}

#define signed_min_of_positive(a) signed_min_of(a)
#define signed_min_magnitude(a) ((a).magnitude)
#define signed_min_set_magnitude(a, size) ((a)->magnitude = (size))

KERNEL_FN signedMin signed_min_join(signedMin a, signedMin b)
{
    a.magnitude = bundle_minimum(a.magnitude, b.magnitude);
    a.sign = product_of_signs(a.sign, b.sign);
    return a;
}

KERNEL_FN bundleElt signed_min_value(signedMin a)
{
    return bundle_with_sign_of(a.magnitude, a.sign);
}

#endif

#endif
