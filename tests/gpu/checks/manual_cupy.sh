# shellcheck shell=sh
# The manual's CuPy programs give the right answers.
# cases: exports worklist
needs_nvidia
needs_python cupy
case $CASE in
exports) export_as q BACKEND=batchq; answer='1000 tasks weigh 2000\.0' ;;
worklist) export_as work FAMILY=worklist; answer='590490 leaves' ;; # 3^10 + 3^12
esac
example "$CASE" python >"$BOX/manual.py"
cd "$BOX" || exit
expect "$answer" "$PYTHON" manual.py
