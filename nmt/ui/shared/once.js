// After a first click, another button may stand under the pointer: Stop where Resume was.
function render() {
  if (window.zhuyiOnce) return;
  window.zhuyiOnce = true;
  const guarded = "[class*=st-key-once-] [data-testid=stButton] button";
  const ignoreSecond = (event) => {
    if (event.detail > 1 && event.target.closest?.(guarded)) event.stopPropagation();
  };
  addEventListener("click", ignoreSecond, true);
}
