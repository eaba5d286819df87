// Stands in for the CUDA samples' header of this name: options of the form -name or -name=value.
#pragma once
#include <stdio.h>

#define EXIT_WAIVED 2

// What follows the option's name in the last argument that has it, or null.
inline const char* __wg_find_option(int argc, const char** argv, const char* name) {
    size_t length = strlen(name);
    for (int i = argc - 1; i > 0; i--) {
        const char* option = argv[i] + strspn(argv[i], "-");
        if (strncasecmp(option, name, length) == 0 && strcspn(option, "=") == length)
            return option + length + (option[length] == '=');
    }
    return nullptr;
}

inline bool checkCmdLineFlag(int argc, const char** argv, const char* name) {
    return __wg_find_option(argc, argv, name) != nullptr;
}

inline int getCmdLineArgumentInt(int argc, const char** argv, const char* name) {
    const char* value = __wg_find_option(argc, argv, name);
    return value ? atoi(value) : 0;
}

inline float getCmdLineArgumentFloat(int argc, const char** argv, const char* name) {
    const char* value = __wg_find_option(argc, argv, name);
    return value ? atof(value) : 0;
}

inline bool getCmdLineArgumentString(int argc, const char** argv, const char* name, char** value) {
    *value = (char*)__wg_find_option(argc, argv, name);
    return *value != nullptr;
}

char* sdkFindFilePath(const char* file, const char* program);
