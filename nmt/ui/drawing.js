// st.html would strip an SVG. `nmt.views.drawings` has escaped the user's text.
export default function ({ data, parentElement }) {
  parentElement.querySelector("p").innerHTML = data;
}
