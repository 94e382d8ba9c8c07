# Prints whether a result file's one point agrees with their_frames, their_frame_errors and
# their_bit_errors, and exits with 1 if not.
#
# Two rates agree when the logarithm of their ratio is within 3.3 standard deviations, plus 0.05 for
# details that no source states. From e errors at a frame error rate f, that logarithm's variance
# is (b - f) / e for each side. For the FER, b = 1. For the BER, b is the mean square of a failed
# frame's bit errors over their squared mean, which only our own run can tell.

# 1 is the edge of agreement.
function distance(ratio, b,    ours, theirs) {
    ours = (b - at["frame_errors"] / at["frames"]) / at["frame_errors"]
    theirs = (b - their_frame_errors / their_frames) / their_frame_errors
    return (ratio > 1 ? log(ratio) : -log(ratio)) / (3.3 * sqrt(ours + theirs) + 0.05)
}

function compare(name, errors, their_errors, b,    ratio, apart) {
    ratio = (errors / at["frames"]) / (their_errors / their_frames)
    apart = distance(ratio, b)
    if (apart > 1)
        differs = 1
    return sprintf("; %s x%.3f, %.2f of the margin", name, ratio, apart)
}

BEGIN { FS = "," }
/^#/ { next }
!columns { columns = split($0, names); next }
{ for (i = 1; i <= columns; i++) at[names[i]] = $i + 0 }

END {
    text = sprintf("%.0f errors in %.0f frames", at["frame_errors"], at["frames"])
    if (at["frame_errors"] == 0) {
        differs = 1
    } else {
        text = text compare("FER", at["frame_errors"], their_frame_errors, 1)
        burstiness = at["frame_errors"] * at["squared_bit_errors"] / at["bit_errors"] ^ 2
        if (their_bit_errors != "-")
            text = text compare("BER", at["bit_errors"], their_bit_errors, burstiness)
    }
    printf "%-8s %s: %s\n", differs ? "DIFFERS" : "agrees", experiment, text
    exit differs
}
