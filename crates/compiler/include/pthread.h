// Host threads are not supported. They are declared, because headers often hold code for them that is never called.
#pragma once

typedef unsigned long pthread_t;
struct pthread_attr_t {};
struct pthread_mutexattr_t {};
struct pthread_condattr_t {};
struct pthread_mutex_t {};
struct pthread_cond_t {};

#define PTHREAD_MUTEX_INITIALIZER {}
#define PTHREAD_COND_INITIALIZER {}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*start)(void*), void* argument);
int pthread_join(pthread_t thread, void** result);
int pthread_cancel(pthread_t thread);
int pthread_detach(pthread_t thread);
void pthread_exit(void* result);
pthread_t pthread_self();
int pthread_mutex_init(pthread_mutex_t* mutex, const pthread_mutexattr_t* attributes);
int pthread_mutex_lock(pthread_mutex_t* mutex);
int pthread_mutex_unlock(pthread_mutex_t* mutex);
int pthread_mutex_destroy(pthread_mutex_t* mutex);
int pthread_cond_init(pthread_cond_t* condition, const pthread_condattr_t* attributes);
int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex);
int pthread_cond_signal(pthread_cond_t* condition);
int pthread_cond_broadcast(pthread_cond_t* condition);
int pthread_cond_destroy(pthread_cond_t* condition);
