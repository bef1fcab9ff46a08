// st.html would strip an SVG. `nmt.views.drawings` has escaped the user's text.
function render({ data, parentElement }) {
  parentElement.querySelector("p").innerHTML = data;
}
