#define MY_PART 1
