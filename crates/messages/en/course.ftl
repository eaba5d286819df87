## The page's lessons, challenges and gallery. Their own words are in web/content.

on-demand-failed = Part of the page could not be fetched. Check the connection, and reload the page: your code is kept under **Drafts**.
origin-course = Your program

gallery-search = Search titles and code
gallery-count =
    { $count ->
        [0] No example has all those words.
        [one] 1 example
       *[other] { $count } examples
    }

lessons = Lessons
course-panel = Lesson or exercise
course-close = Close this panel
course-done = Done
course-hint = Hint
course-next =
    { $kind ->
        [part] Next part
        [lesson] Next lesson
        [challenge] Next challenge
       *[none] Finish
    }
course-no-such = There is no lesson or challenge called `{ $name }`. Pick one under **Lessons**.
course-engine-failed = The check could not be run. Your code is safe.
goal-state =
    { $state ->
        [met] met
        [missed] not met
       *[open] not checked yet
    }

lesson-heading = Lesson { $number }: { $title }
lesson-entry = { $number }. { $title }
lesson-part = Part { $part } of { $parts }
lesson-predict = Predict
lesson-veil = Read the code and make your guess. Then the program runs, and its picture appears here.
lesson-guess = Your guess
lesson-answer = Answer
lesson-right = Right
lesson-change = Change
lesson-now = now { $figure }
lesson-do-it = Make the change for me
lesson-whole-profile = Show the whole profile
lesson-back = Back

challenge-heading = Challenge { $number }: { $title }
challenge-entry = Challenge { $number }: { $title }
challenge-number = Challenge { $number }
task-exercise = Exercise
task-from-link = A shared exercise
task-goals = Goals
task-checking = Checking…
task-solved = Solved, on every size and in every order tried.
task-show-run = Show that run
task-fixed = You may edit `{ $names }` to try things out. The check always uses the original.
task-hint = Hint { $number } of { $count }
task-restart = Start over
task-restart-note = Your code stays under Drafts.
task-open-file = Open an exercise…

progress-count = { $done } of { $total } done
progress-note = Your progress is kept in this browser only.
progress-export = Export progress
progress-import = Import progress…
progress-imported = That file's progress has been added to yours.
progress-unreadable = That is not a progress file that this Warpglass can read. Nothing was changed.
progress-file-newer = That file was made by a newer Warpglass. Reload the page to get that version, and try again. Nothing was changed.
progress-newer = Your progress was saved by a newer Warpglass, and this one cannot add to it. Reload the page to get that version.
progress-not-saved = Your progress cannot be saved in this browser. Use **Export progress**, under **Lessons**, before you leave.

## Writing an exercise

author-start = Write an exercise
author-for-teachers = For teachers
author-heading = Writing an exercise
author-editing = The editor shows
author-starter = Starter
author-solution = Reference solution
author-fixed = Students cannot change `{ $name }`
author-title = Title
author-title-example = Add two vectors
author-text = Text
author-text-example = What to do. Put code between backticks.
author-hints = Hints, one on each line
author-hints-example = Which threads have no element?
author-cases = Sizes to try, one on each line
author-cases-example =
    n = 1000
    n = 257
    n = 64, mi210
author-compared = What is compared
author-compared-note = For a kernel without main(), the arrays that it writes. For a whole program, what it prints, unless you name variables outside its functions here.
author-results = Variables that hold the result
author-results-example = out, total
author-tolerance = Tolerance, as a part of the largest value
author-tolerance-example = 0.00001
author-measure = What to count
author-goal-text = The text to look for
author-atLeast = at least
author-atMost = at most
author-every-case = on every size, not only the first
author-add-goal = Add a goal
author-remove-goal = Remove this goal
author-checks = Checks
author-solution-check = The reference solution passes
author-starter-check = The starter does not pass yet
author-not-secret = **The reference solution is not secret.** The link and the file both hold it, and any student can read it there.
author-same = **The starter is still the solution.** Choose **Starter**, and take out what students are to write.
author-open = Open…
author-save = Save file
author-link = Copy link
