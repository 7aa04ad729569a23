# shellcheck shell=bash disable=SC2154  # common.sh is read first
# Uses an installed copy as a person would, by the keyboard.
# What differs between systems is in linux/try.sh and windows/try.sh.

PATIENCE=90 # seconds

wait_for() {
  local what=$1 end=$((SECONDS + PATIENCE))
  shift
  until "$@" >/dev/null 2>&1; do
    if [ "$SECONDS" -gt "$end" ]; then
      screenshot failure
      fail "Waited in vain for $what. The screen is in $screenshots."
    fi
    sleep 0.3
  done
}

check() {
  local what=$1
  shift
  "$@" >/dev/null || fail "Not so: $what."
}

not() {
  ! "$@"
}

screenshot() {
  shot_count=$((${shot_count:-0} + 1))
  import -window root "$screenshots/$(printf %02d "$shot_count")-$1.png"
}

screen_digest() {
  xwd -root -silent | md5sum
}

is_still() {
  local before
  before=$(screen_digest)
  sleep 1.3
  [ "$(screen_digest)" = "$before" ]
}

settle() {
  wait_for "the window to stop changing" is_still
}

has_title() {
  xdotool getactivewindow getwindowname | grep -E "$1"
}

wait_for_title() {
  wait_for "a window called $1" has_title "$1"
}

press() {
  xdotool key --delay 250 "$@"
}

# Answers the file dialog whose title matches $1 with the name $2, in the folder that it opens in.
answer_dialog() {
  wait_for_title "$1"
  sleep 1
  press ctrl+a
  xdotool type --delay 40 "$2"
  press Return
  wait_for "the dialog to close" not has_title "$1"
  # Wine does not hand the keyboard back.
  xdotool search --onlyvisible --name ' iris-gui$' windowactivate
  wait_for_title 'iris-gui$'
}

# $1 is the file; the rest are the keys that reach its item in the Export menu.
export_to() {
  local name=$1
  shift
  press alt+f e "$@" Return
  answer_dialog '^Save' "$name"
  wait_for "$name in Documents" test -s "$documents/$name"
}

quit_app() {
  press ctrl+q
  wait_until_closed
}

wait_until_closed() {
  wait_for "the window to close" not xdotool search --onlyvisible --name 'iris-gui$'
  sleep 2 # the process outlasts its window
}

# With a presenter's one key, until that does nothing more or has led to the next lesson.
give_a_lesson() {
  local number=$1 presses=0 before=
  say "Lesson $number"
  start_app --lesson "$number"
  wait_for_title "^Lesson $number"
  settle
  while has_title "^Lesson $number" >/dev/null && [ "$(screen_digest)" != "$before" ]; do
    screenshot "lesson-$number"
    before=$(screen_digest)
    press Page_Down
    sleep 2
    check "the lesson ends" test $((++presses)) -lt 60
  done
  check "the lesson has several steps" test "$presses" -gt 4
  quit_app
}

work_on_a_table() {
  say "From the menu: open a workbook, train and save"
  uv run --no-project --with xlsxwriter "$here/make_workbook.py" \
    "$root/data/penguins.csv" "$documents/field notes.xlsx"
  start_from_menu
  wait_for_title 'iris-gui$'
  settle
  screenshot first-screen
  press ctrl+o
  answer_dialog '^Open' 'field notes.xlsx'
  wait_for_title '^field notes'
  settle
  press F5
  sleep 2
  settle
  screenshot trained
  press ctrl+s
  answer_dialog '^Save' 'my work.irisproj'
  wait_for "the project in Documents" test -s "$documents/my work.irisproj"
  quit_app
}

# $1 is a file or a folder in Documents. What is learned from it must name the class $2.
learn_from() {
  local name=$1 class=$2 project=from-${1%.*}.irisproj
  say "Open $name, train and save"
  start_app "$(native_path "$documents/$name")"
  wait_for_title "^$name"
  settle
  press F5
  sleep 2
  settle
  screenshot "${name%.*}"
  press ctrl+s
  answer_dialog '^Save' "$project"
  wait_for "the project in Documents" test -s "$documents/$project"
  quit_app
  cli_says "$class" classify "$(native_path "$documents/$project")" \
    "$(native_path "$documents/$name")"
}

reopen_and_export() {
  local page
  say "From the project's icon: every page, and the exports"
  double_click "$documents/my work.irisproj"
  wait_for_title '^my work.irisproj'
  for page in 1 3 4 5 6 2; do
    press "ctrl+$page"
    settle
    screenshot "page-$page"
  done
  export_to report.html
  export_to page.html Down
  export_to weights.xlsx Down Down
  export_to network.onnx Up
  # One that had failed would have been dismissed.
  check "the window's worker process wrote it" pgrep -f 'iris_gui[.]worker_process'
  screenshot exported
  quit_app
  check "the report names a species" grep Gentoo "$documents/report.html"
  check "the page names a species" grep Gentoo "$documents/page.html"
}

cli_says() {
  local expected=$1 output
  shift
  output=$(run_cli "$@") || true
  grep -qE "$expected" <<<"$output" || fail "iris-cli $* did not say $expected, but: $output"
}

is_a_worker_at_work() {
  local worker
  for worker in $(pgrep -f 'iris_gui[.]worker_process'); do
    [ "$(ps -o cputimes= -p "$worker")" -ge 4 ] && return
  done
  return 1
}

use_the_command_line() {
  local cases=$root/tests/fixtures/cases
  say "The command line"
  cli_says '30 of 30' train
  cli_says Gentoo classify "$(native_path "$documents/my work.irisproj")" \
    "$(native_path "$documents/field notes.xlsx")"
  # An old encoding is recognised, and a pipe gets UTF-8.
  cli_says дуб inspect "$(native_path "$cases/russian-cp1251.csv")" --json
  if [ "$(nproc)" -gt 1 ]; then
    run_cli starts --sample digits --all-rows --epochs 150 --count $((50 * $(nproc))) >/dev/null &
    wait_for "a worker to share an experiment" is_a_worker_at_work
    wait $!
  fi
}

fail_to_start() {
  say "A failure to start"
  remove_file "$installed/_internal/iris_gui/resources/style.qss" # as a virus scanner might
  start_from_menu
  wait_for_title '^iris-gui$'
  settle
  screenshot failure-to-start
  press Return
  wait_until_closed
  check "the failure is logged" grep style.qss "$app_home/iris-gui.log"
}

be_interrupted() {
  say "Logging out with unsaved work"
  rm -rf "$app_home/unsaved"
  start_app --sample wine
  wait_for_title '^wine'
  settle
  press F6
  log_out
  wait_until_closed
  check "the work is kept" compgen -G "$app_home/unsaved/wine*.irisproj"
}
