# What the lexer, the preprocessor and the parser say.

## Pasted text

pasted-curly-quote = `{ $found }` is a curly quote, as blogs and word processors write them. Code needs the straight `{ $meant }`.
pasted-full-width = `{ $found }` is a full-width character, as a Chinese or Japanese input method types it. Code needs the plain `{ $meant }`.{ $count ->
        [one] { "" }
       *[other] { " " }This file has { $count } such characters.
    }
pasted-odd-space = This looks like a space but is another character ({ $code }), which often comes with text copied from a web page. Replace { $count ->
        [one] it with an ordinary space
       *[other] all { $count } with ordinary spaces
    }.
pasted-invisible = There is an invisible character ({ $code }) here, which often comes with text copied from a web page. Delete { $count ->
        [one] it
       *[other] all { $count } of them
    }.
pasted-typographic = `{ $found }` is a printer's symbol, as in a blog, a slide or a PDF. Code needs `{ $meant }`.
pasted-wrapper = This line is not code: it comes from the Markdown page or the notebook that held the program. Delete it.
pasted-line-numbers = Line numbers were copied along with this code. Remove them.
pasted-entities = This code was copied with its HTML escapes: `{ $found }` stands for `{ $meant }`. Turn them back into characters.
include-without-name = This `#include` names no header. Web pages often swallow text between `<` and `>`. Put the name back, as in `#include <stdio.h>`.
launch-emptied = This launch has nothing between its brackets. Web pages often swallow text between `<` and `>`. Put the sizes back, as in `kernel<<<blocks, threads>>>(…)`.

## Characters and literals

comment-unclosed = This comment never ends. Close it with `*/`.
string-unclosed = This string has no closing `"` on its line. For a line break inside a string, write `\n`.
character-unclosed = This `'` has no partner on its line. A character is written `'a'`, and a comment begins with `//`.
character-empty = There is no character between these quotes. A space is `' '`, and the zero character is `'\0'`.
character-too-long = Single quotes hold one character. Put text in double quotes: `"like this"`.
escape-incomplete = `{ $escape }` must be followed by a character's code in hexadecimal digits. For a backslash itself, write `\\`.
stray-character = `{ $found }` ({ $code }) can stand only in a comment or a string. Delete it, or begin the comment with `//`.
stray-backslash = A `\` outside a string must be the last character of its line. Division is `/`, and `\n` belongs between quotes.
stray-encoding = This is not readable text. Save the file as UTF-8 and open it again.
stray-hash = `#` must be the first thing on its line, as in `#include`. A comment begins with `//`.
number-malformed = `{ $number }` is not a valid number. A name cannot begin with a digit, and multiplying needs `*`.
number-needs-point = `{ $number }` is not a valid number: a `float` needs a decimal point. Write `{ $meant }`.
number-not-octal = A number that begins with `0` is octal, so `{ $number }` cannot hold an 8 or a 9. Remove the leading zero.
number-too-large = `{ $number }` is too large for any integer type. For a `double`, add `.0`.

## Directives and macros

directive-unknown = `#{ $name }` is not a preprocessor directive. A comment begins with `//`.
directive-misspelled = `#{ $name }` is not a preprocessor directive. Did you mean `#{ $meant }`?
directive-without-hash = This line needs a `#` at its start: `#{ $name }`.
directive-needs-name = `#{ $name }` must be followed by a macro's name.
directive-error = The program stops its own compilation here: `#error { $text }`
directive-warning = The program gives a warning of its own: `#warning { $text }`
include-malformed = A header's name stands in angle brackets or in quotes: `#include <stdio.h>` or `#include "mine.h"`.
line-malformed = `#line` must be followed by a line number.
pragma-operator-malformed = `_Pragma` takes one string in parentheses, as in `_Pragma("unroll")`.
conditional-unclosed = This conditional has no `#endif` in its file.
conditional-unopened = This `#{ $name }` has no `#if` before it.
conditional-after-else = `#{ $name }` cannot come after `#else`. Is an `#endif` missing?
condition-malformed = The preprocessor cannot work out this condition. It understands only integers, macros, operators and `defined(NAME)`.
condition-divides-by-zero = This condition divides by zero. In `#if`, a name that is not a macro counts as 0.
macro-parameters-malformed = The parameters of the macro `{ $name }` must be names separated by commas. If this `(` begins its value, put a space before it.
macro-paste-at-edge = `##` joins two tokens, so it cannot begin or end a macro.
macro-paste-invalid = `##` cannot join `{ $left }` and `{ $right }` into one token. Try without the `##`.
macro-hash-without-parameter = In a macro with parameters, `#` must be followed by one of them. For a pragma, write `_Pragma("…")`.
macro-va-opt-malformed = `__VA_OPT__` must be followed by text in parentheses.
macro-redefined = The macro `{ $name }` is already defined differently. From here on, this definition is used.
macro-use-unclosed = The `(` after the macro `{ $name }` is never closed. Add the missing `)`.
macro-argument-count = The macro `{ $name }` takes { $wanted ->
        [one] 1 argument
       *[other] { $wanted } arguments
    }, but is given { $given }. Every comma outside parentheses begins a new one.
macro-holds-punctuation = The macro `{ $name }` puts `{ $found }` here, where it does not fit. A `#define` has no `=` and no `;`, as in `#define N 256`.
macro-as-name = `{ $name }` is a macro, so it is replaced by its value and cannot be a name here. Rename one of the two.

## Brackets and semicolons

brace-unclosed = This `{ "{" }` is never closed. Add a `{ "}" }` where its block should end.
brace-unopened = This `{ "}" }` closes nothing. Delete it, or add the `{ "{" }` that is missing above it.
bracket-unclosed = A `{ $open }` is still open here. Add the missing `{ $close }`.
bracket-unopened = This `{ $close }` closes nothing. Delete it, or add the bracket that should open it.
semicolon-missing = A `;` is missing at the end of this statement.
semicolon-missing-after-brace = A `;` is missing after this `{ "}" }`. A struct, a class, an enum or a list of values ends with `{ "}" };`.
semicolon-before-body = This `;` cuts the function off from its body. Delete it.
for-needs-semicolons = A `for` has three parts with `;` between them, as in `for (int i = 0; i < n; i++)`.
keyword-needs-parentheses = What follows `{ $word }` must be in parentheses: `{ $word } (…)`.
sizeof-needs-parentheses = A type after `sizeof` must be in parentheses: `sizeof({ $name })`.

## Something else was expected

expected-before = Expected { $what } before `{ $found }`.
expected-after = Expected { $what } after `{ $previous }`.
expected-token = `{ $token }`
expected-comma-or = `,` or `{ $close }`
expected-name = a name
expected-value = a value
expected-type = a type such as `int`
expected-string = a string
expected-operator = an operator
expected-declaration = the declaration of a function, a variable or a type

## Declarations and statements

blank-left = `{ $name }` marks a blank in an exercise. Replace it with your own code.
keyword-as-name = `{ $word }` is a reserved word, so it cannot be a name. Choose another.
keyword-misspelled = `{ $found }` means nothing here. Did you mean `{ $meant }`?
unknown-word-before-type = `{ $found }` means nothing here. If it is a macro, its `#define` or its header is missing.
type-invalid = `{ $words }` is not a type.
type-as-value = `{ $name }` is a type, but a value is needed here. Arguments are passed without their types, and a conversion is written `({ $name })x`.
name-not-plain = A plain name is needed here, without `::` or `<…>`.
declaration-without-type = This declaration has no type. Write one before the name, such as `int`, or `void` for a function that returns nothing.
kernel-without-void = A kernel is declared `__global__ void name(…)`. Add the `void`.
function-inside-function = A function cannot be defined inside another. Move it out, or close the function above with `{ "}" }`.
not-inside-function = A `{ $word }` cannot be defined inside a function. Move it out.
statement-outside-function = This statement is outside any function. Move it into one, such as `main`, or look for a `{ "}" }` that comes too early.
call-outside-function = This looks like a call, but it is outside any function. Move it into one, such as `main`. If it is a macro, its `#define` or its header is missing.
else-without-if = This `else` has no `if`. Look for a `;` straight after the `if (…)`, or for several statements that need `{ "{" } { "}" }` around them.
condition-not-a-value = A condition must be a value, such as `i < n`.

## Launches

launch-brackets = A launch has three angle brackets on each side: `kernel<<<blocks, threads>>>(…)`.
launch-value-count = A launch needs the number of blocks and the threads per block, as in `<<<4, 256>>>`; shared bytes and a stream may follow. This one has { $count ->
        [one] 1 value
       *[other] { $count } values
    }.
launch-without-arguments = The kernel's arguments must follow `>>>` in parentheses, even if there are none: `kernel<<<1, 32>>>()`.

## Beyond Warpglass

syntax-unsupported = `{ $code }` is not supported yet.
limit-source-size = The program's files hold more than { $limit } MiB of text, which is Warpglass's limit.
limit-include-depth = Headers include one another more than { $limit } deep, which is Warpglass's limit. If a header includes itself, begin it with `#pragma once`.
limit-preprocessed-tokens = With its macros and headers expanded, the program has more than { $limit } tokens, which is Warpglass's limit.
limit-nesting = This code is nested more than { $limit } levels deep, which is Warpglass's limit. Each operator in a chain is a level. Split it into smaller statements.
limit-backtracking = This code can be read in more ways than Warpglass will try. Split it into smaller statements.
limit-problems = Warpglass stopped reading here, after { $limit } errors.
