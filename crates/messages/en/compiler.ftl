# What the compiler says of a program that parses but does not make sense.

## Headers and names

header-not-found = The file `{ $name }` is not there. Add it to the program, or check its spelling.
header-misspelled = There is no header `{ $name }`. Did you mean `{ $near }`?
header-not-supported = The header `{ $name }` is not supported yet.
needs-header = `{ $name }` needs its header. Add `#include <{ $header }>` at the top of the file.
undeclared-name = `{ $name }` is not declared. Check its spelling, or declare it before this line.
undeclared-member = `{ $owner }` has no member called `{ $name }`.
undeclared-near = `{ $name }` is not declared. Did you mean `{ $near }`?
undeclared-member-near = { $reason } Did you mean `{ $near }`?
undeclared-blank = `{ $name }` is a blank in an exercise. Put your own code in its place.
undeclared-out-of-scope = `{ $name }` exists only inside the block or loop that declares it. To use it here, declare it before that block.
undeclared-yet = `{ $name }` is not known yet, because it comes later in the file. Move it above this function, or copy its first line there and end that with `;`.
undeclared-needs-std = `{ $name }` belongs to the standard library. Write `std::{ $name }`.
undeclared-lacking = `{ $name }` is not supported yet. If it is a name of your own, declare it first.
old-name = `{ $name }` is an old spelling that today's CUDA no longer has. Its replacement is `{ $today }`.
declared-twice = `{ $name }` is already declared here. Give one of the two another name, or leave out the type to use the first.
defined-twice = `{ $name }` is defined twice. Remove one definition; if both come from one header, begin it with `#pragma once`.
defined-in-two-files = `{ $name }` is defined in two files. Keep one definition, or mark it `inline` or `static`.
never-defined = `{ $name }` is declared but never defined. Add its definition or the file that holds it, and check that the two agree in every type.
not-a-type = `{ $name }` is not a type.
not-a-value = `{ $name }` names a type or a namespace, but a value is needed here.
not-a-scope = `{ $name }` is not a class or a namespace, so `::` cannot follow it.
not-a-namespace = `{ $name }` is not a namespace.
qualified-local = A variable inside a function cannot have `::` in its name.
mistake-in-library = The standard library cannot work with the types given here. In its header `{ $header }`, line { $line }: { $reason }

## The host and the device

kernel-returns-value = A kernel cannot return a value, since many threads run it. Make `{ $name }` return `void`, and write its result through a pointer.
kernel-is-method = The kernel `{ $name }` cannot be a member function. Move it outside the class, and pass it what it needs.
kernel-called = `{ $name }` is a kernel, so it is launched, not called. Write `{ $name }<<<blocks, threads>>>(…)`.
launch-of-function = `{ $name }` is not a kernel, so it cannot be launched. Put `__global__` before it, or call it without `<<<…>>>`.
launch-needs-three-brackets = A launch has three angle brackets on each side: `kernel<<<blocks, threads>>>(…)`.
global-on-one-declaration = One declaration of `{ $name }` has `__global__` and the other does not. Put it on both.
host-function-on-device = `{ $name }` runs only on the host, but this code runs on the GPU. Put `__device__` before `{ $name }`, or `__host__ __device__` to use it on both.
host-library-on-device = `{ $name }` exists only on the host, but this code runs on the GPU. Call it on the host, and pass its result to the kernel.
host-class-on-device = `{ $name }` exists only on the host, but this code runs on the GPU. Use a plain array, or a pointer from `cudaMalloc`.
host-lambda-on-device = This lambda was written for the host, but is called on the GPU. Put `__device__` after its `[…]`.
stream-on-device = `std::cout` and other streams exist only on the host. On the GPU, use `printf`.
device-function-on-host = `{ $name }` runs only on the GPU, but this code runs on the host. Mark `{ $name }` as `__host__ __device__` to use it on both, or call it from a kernel.
device-library-on-host = `{ $name }` exists only on the GPU, but this code runs on the host. Mark this function `__global__` or `__device__`.
host-variable-on-device = `{ $name }` is in the host's memory, which GPU code cannot see. Pass it to the kernel as an argument, or declare it `__device__` or `__constant__`.
coordinates-on-host = `{ $name }` exists only on the GPU, but this code runs on the host. Mark this function `__global__` or `__device__`.
shared-on-host = The `__shared__` variable `{ $name }` is in a host function. Shared memory exists only inside kernels and `__device__` functions.
shared-length-not-constant = The size of the `__shared__` array `{ $name }` must be a constant. For a size chosen at run time, declare `extern __shared__` with empty brackets, and give the bytes as the third value in `<<<…>>>`.
shared-length-missing = The `__shared__` array `{ $name }` has no size. Give it one, or put `extern` first and give the bytes as the third value in `<<<…>>>`.
shared-initializer = The `__shared__` variable `{ $name }` cannot have an initial value. Let one thread assign it, then call `__syncthreads()`.
constant-inside-function = `{ $name }` cannot be `__constant__` or `__managed__` inside a function. Declare it outside all functions.
device-initializer = `{ $name }` is on the GPU, so its initial value must be a constant. To set it at run time, use `cudaMemcpyToSymbol`.

## Types and variables

incomplete-type = The size and members of `{ $name }` are not known here. Define it before this line.
impossible-type = `{ $written }` is not a possible type.
impossible-element = An array cannot hold `{ $name }`.
impossible-result = A function cannot return `{ $name }`. Return a pointer or a struct.
void-variable = A variable or parameter cannot have the type `void`.
inner-length-missing = Only an array's first pair of brackets may be empty. Give the other lengths, as in `a[][16]`.
array-length-unknown = This array has no length. Put one between its brackets, or give it values in braces.
array-length-negative = An array cannot have { $length } elements.
array-length-not-constant = An array's length must be a constant here, and `{ $value }` is not. Declare it `constexpr`, or use `#define`.
static-length-not-constant = The length of the `static` array `{ $name }` must be a constant.
array-needs-braces = An array cannot be made from `{ $value }`. Give its values in braces, or copy them with a loop or `memcpy`.
string-too-long = This string needs { $needed } elements, with the zero that ends it. Make the array longer.
too-many-initializers = There are more values here than `{ $name }` can hold.
designator-misplaced = `.name =` belongs in the braces of a struct, and `[index] =` in those of an array.
narrowing = Braces do not allow `{ $value }` to lose its fraction as `{ $to }`, and nvcc may refuse this. Add a cast.
reference-needs-initializer = A reference must be given something to refer to.
const-needs-initializer = `{ $name }` is `const`, so it needs a value where it is declared.
auto-needs-initializer = `auto` takes its type from one initial value, and there is no such value here.
auto-not-deduced = `auto` cannot take its type from `{ $value }`. Write the type out.
binding-count = `{ $name }` does not split into { $given } parts.
enum-base-not-integer = An enumeration must be based on an integer type, not on `{ $name }`.
bit-field-width = A bit-field is an integer of 1 to { $bits } bits, which does not fit this `{ $name }`.
alignment-not-power-of-two = An alignment must be a power of two.
not-constant = A constant is needed here, but `{ $value }` is not known until the program runs.
constant-divides-by-zero = This constant divides by zero.
static-assertion = A `static_assert` failed: { $text }

## Conversions and operators

conversion-impossible = `{ $value }` has the type `{ $from }`, but `{ $to }` is needed.
conversion-drops-const = `{ $value }` has the type `{ $from }`, and `{ $to }` would let it be changed. Add `const` or `volatile` to the second type as well.
conversion-needs-address = `{ $value }` has the type `{ $from }`, but `{ $to }` is needed. For its address, write `&{ $value }`.
void-pointer-needs-cast = `{ $value }` has the type `void*`, which C++ does not turn into `{ $to }` by itself. Put `({ $to })` before it.
void-pointer-used = `{ $value }` is a `void*`, which points to no particular type. Cast it first, for example to `float*`.
void-value = `{ $value }` gives no value to use.
reference-needs-variable = `{ $to }` must refer to a variable of that very type, and `{ $value }` is not one. Store it in one first, or make the reference `const`.
struct-used-as-number = `{ $value }` is a `{ $from }`, a struct, but one number is needed. Pick a member, as in `{ $value }.{ $member }`.
function-not-called = `{ $value }` is a function, and does not fit here. To call it, add `(…)`.
cast-impossible = `{ $from }` cannot be cast to `{ $to }` in this way.
cast-needs-reinterpret = `static_cast` cannot turn `{ $from }` into `{ $to }`. Use `reinterpret_cast`, or `const_cast` if only `const` differs.
needs-integer = A whole number is needed here, but `{ $value }` has the type `{ $from }`.
bad-operands = `{ $sign }` does not work between `{ $left }` and `{ $right }`.
bad-operand = `{ $sign }` does not work on `{ $from }`.
remainder-of-floats = `%` works only on whole numbers. For floating-point numbers, use `fmodf` or `fmod`.
arms-differ = The two results of `?:` have the types `{ $first }` and `{ $second }`, which have nothing in common.
not-indexable = `{ $value }` has the type `{ $from }`, so it cannot take an index. Only arrays and pointers can.
not-a-pointer = `{ $value }` has the type `{ $from }`, but a pointer is needed.
has-no-address = `{ $value }` has no address. Store it in a variable first.
assign-to-array = The array `{ $value }` cannot be assigned as a whole. Copy its elements with a loop or `memcpy`.
assign-to-result = `{ $value }` is not a variable, so it cannot be changed. To compare, write `==`.
assign-to-const = `{ $value }` is `const`, so it cannot be changed.
assign-through-const = `{ $value }` cannot be changed, because the pointer was declared with `const`. Remove that `const` to write through it.

## Functions

too-few-arguments = `{ $name }` needs { $wanted ->
        [one] 1 argument
       *[other] { $wanted } arguments
    }, but gets { $given }.
too-few-arguments-of-types = `{ $name }` needs { $wanted ->
        [one] 1 argument
       *[other] { $wanted } arguments
    }, but gets { $given }. Still missing: `{ $missing }`.
too-many-arguments = `{ $name }` takes { $wanted ->
        [0] no arguments
        [one] only 1 argument
       *[other] only { $wanted } arguments
    }, but gets { $given }.
argument-does-not-fit = Argument { $position } of `{ $name }` does not fit. { $reason }
call-matches-nothing = No version of `{ $name }` takes `({ $types })`.
call-ambiguous = `({ $types })` fits `{ $first }` and `{ $second }` equally well. Cast an argument to choose one.
not-a-function = `{ $value }` has the type `{ $from }`, so it cannot be called. Is an operator missing before the `(`?
function-deleted = `{ $name }` is deleted, so it cannot be used.
object-as-extra-argument = `{ $value }` is a `{ $from }`, but a function like `printf` takes only numbers and pointers. For a string, write `{ $value }.c_str()`.
va-list-misused = This needs a `va_list`, and a function whose parameters end with `...`.
result-differs = `{ $name }` was declared earlier with another return type.
result-not-deduced = The return type of `{ $name }` is `auto` and is not known yet. Write the type out.
return-from-void = `{ $name }` returns `void`, so its `return` cannot have a value.
return-needs-value = `{ $name }` returns `{ $result }`, so its `return` needs a value.
return-missing = `{ $name }` should return `{ $result }`, but has no `return`. Add one, or make it `void`.
void-main = `void main()` is an old spelling that nvcc on Linux refuses. Write `int main()`.
main-signature = `main` must be `int main()` or `int main(int argc, char** argv)`.
jump-misplaced = `{ $keyword }` has nothing to leave here. Check the braces around it.
label-missing = This function has no label `{ $name }`.
case-outside-switch = This label is outside any `switch`. Check the braces above it.
case-twice = This `switch` already has `{ $case }`.
not-a-range = `{ $value }` has the type `{ $from }`, which does not say where it ends. Loop over it with an index.
not-captured = `{ $name }` belongs to the function around this one. To use it in a lambda, capture it: `[=]` copies it and `[&]` refers to it.
capture-not-a-variable = `{ $name }` is not a variable, so a lambda cannot capture it. For a member, capture `this`.

## Classes

not-a-struct = `{ $value }` has the type `{ $from }`, which has no member `{ $name }`.
dot-on-pointer = `{ $value }` is a pointer, so its members take an arrow: `{ $value }->{ $name }`.
arrow-needs-pointer = `{ $value }` has the type `{ $from }`, which is not a pointer. Use `.` in place of `->`.
not-a-data-member = `{ $name }` is not a data member or a base of this class.
member-not-declared = `{ $class }` declares no `{ $name }` with these parameters. Make the two agree, `const` included.
member-needs-object = `{ $name }` belongs to an object of `{ $class }`, and there is no such object here.
member-private = `{ $name }` is private to `{ $class }`. Put `public:` above it to use it here.
member-protected = `{ $name }` is protected, so only `{ $class }` and classes derived from it may use it.
method-needs-mutable-object = `{ $object }` is `const`, but `{ $name }` might change it. If it does not, put `const` after its parameters.
this-outside-method = `this` exists only in a member function that is not `static`, and in a lambda that captures it.
base-not-a-class = `{ $name }` is not a class, so nothing can derive from it.
abstract-class = No `{ $name }` can be made, because the pure virtual function `{ $function }` has no body in it.
overrides-nothing = `{ $name }` says `override`, but no base has a virtual function with that name and those parameters.
cannot-be-copied = `{ $name }` cannot be copied. Pass it by reference, or hand it over with `std::move`.
cannot-be-defaulted = Only default, copy and move constructors, assignment and destructors can be `= default`.
assign-with-const-member = `{ $name }` cannot be assigned, because its member `{ $member }` is `const` or a reference.

## Templates

not-a-template = `{ $name }` is not a template, so `<…>` cannot follow it.
cannot-be-a-template = This kind of declaration cannot be a template.
no-such-template = No template matches `{ $name }` with these parameters.
template-needs-arguments = `{ $name }` is a template, so it needs arguments, as in `{ $name }<float>`.
too-many-template-arguments = `{ $name }` takes only { $count } between `<` and `>`.
template-argument-missing = Nothing here says what the template parameter `{ $name }` is. Give it between `<` and `>`.
template-needs-value = The template parameter `{ $name }` must be a whole-number constant or an address.
template-needs-type = The template parameter `{ $name }` must be a type.
deduction-failed = The arguments do not agree on the template parameters of `{ $name }`. Give them matching types, or write the parameters out, as in `{ $name }<float>`.
specialized-after-use = `{ $name }` is specialised after it was used or defined. Move the specialisation above its first use.
misplaced-expansion = There is no parameter pack here for `...` to expand.
pack-not-expanded = `{ $name }` is a parameter pack, so it needs `...` after it.
pack-lengths-differ = The packs that this `...` expands have different lengths.
fold-of-nothing = This pack is empty, so the fold has no value. Give it one to start from, as in `(0 + ... + values)`.

## What is valid but missing

feature-not-supported = { $what } is not supported yet.
feature-named = `{ $name }`
feature-virtual-base = A virtual base class
feature-static-structured-binding = A structured binding outside a function
feature-sparse-objects = Skipping elements in an array of objects with constructors
feature-overloaded-template-argument = An overloaded function as a template argument
feature-generic-lambda-pointer = Turning a lambda with `auto` parameters into a function pointer
feature-nested-case = A `case` inside a block within its `switch`
feature-goto-into-block = A `goto` into a block

## Limits

compiler-depth-limit = Templates and expressions nest more than { $limit } deep here, which is Warpglass's limit. Does a template use itself without end?
compiler-step-limit = Compiling this file takes more than { $limit } steps, which is Warpglass's limit. Does a template use itself without end?
constant-limit = Computing this constant takes more than { $steps } steps or about { $depth } nested calls, which is Warpglass's limit.
type-depth-limit = This type has more than { $limit } levels, which is Warpglass's limit.
type-size-limit = This type is larger than { $limit } GiB, which is Warpglass's limit.
array-length-limit = This array has more than { $limit } elements, which is Warpglass's limit.
base-class-limit = This class has more than { $limit } bases, which is Warpglass's limit.
fold-length-limit = This fold and those around it have more than { $limit } operands, which is Warpglass's limit.
label-limit = This block and those around it have more than { $limit } labels, which is Warpglass's limit.
