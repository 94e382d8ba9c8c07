#include "code/formats/number.h"

#include <stdbool.h>
#include <string.h>
#include <strings.h>

/* Digits past this are not kept: the number is then huge, or has a fraction. */
static const int64_t saturated = INT64_C(1) << 59;

/* significand * 10^exponent. Zeros at the end are held back in the exponent, so that NumPy's 18
 * decimals cannot overflow. */
typedef struct {
    int64_t significand, exponent;
} decimal;

static bool is_digit(const char *at, const char *end)
{
    return at < end && *at >= '0' && *at <= '9';
}

static int64_t take_digits(const char **at, const char *end, decimal *number)
{
    const char *first = *at;
    for (; is_digit(*at, end); ++*at) {
        number->exponent++;
        if (**at == '0')
            continue;
        for (; number->exponent > 0 && number->significand < saturated; number->exponent--)
            number->significand *= 10;
        if (number->significand < saturated)
            number->significand += **at - '0';
    }
    return *at - first;
}

static int take_sign(const char **at, const char *end)
{
    if (*at == end || (**at != '-' && **at != '+'))
        return 1;
    return *(*at)++ == '-' ? -1 : 1;
}

static bool take_exponent(const char **at, const char *end, decimal *number)
{
    if (*at == end || (**at != 'e' && **at != 'E'))
        return true;
    ++*at;
    const int sign = take_sign(at, end);
    if (!is_digit(*at, end))
        return false;
    int64_t power = 0;
    for (; is_digit(*at, end); ++*at)
        if (power < INT32_MAX)
            power = 10 * power + (**at - '0');
    number->exponent += sign * power;
    return true;
}

static ldpc_number_kind truth_value(const char *at, const char *end, int32_t *value)
{
    const size_t length = (size_t)(end - at);
    *value = length == strlen("true");
    const char *word = *value ? "true" : "false";
    return length == strlen(word) && strncasecmp(at, word, length) == 0 ? LDPC_NUMBER_WHOLE
                                                                        : LDPC_NUMBER_WORD;
}

ldpc_number_kind ldpc_whole_number(const char *at, const char *end, int32_t *value)
{
    const char *first = at;
    const int sign = take_sign(&at, end);
    decimal number = {0};
    const int64_t digits = take_digits(&at, end, &number);
    int64_t decimals = 0;
    if (at < end && (*at == '.' || *at == ',')) {
        at++;
        decimals = take_digits(&at, end, &number);
    }
    if (digits + decimals == 0 || !take_exponent(&at, end, &number) || at != end)
        return truth_value(first, end, value);

    int64_t magnitude = number.significand;
    int64_t exponent = magnitude ? number.exponent - decimals : 0;
    if (exponent < 0)
        return LDPC_NUMBER_FRACTION;
    for (; exponent > 0 && magnitude <= INT32_MAX; exponent--)
        magnitude *= 10;
    if (magnitude > INT32_MAX)
        return LDPC_NUMBER_HUGE;
    *value = sign * (int32_t)magnitude;
    return LDPC_NUMBER_WHOLE;
}
