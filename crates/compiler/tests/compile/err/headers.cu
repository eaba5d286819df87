#include <thrust/sort.h> //!
#include "cudnn.h" //!
#include <iostrem> //!
#include "mine.h" //!
#include "../common/book.h"
