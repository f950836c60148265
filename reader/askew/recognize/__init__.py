"""Lines to text: cropping, the CTC network and its decoding."""
