// Rewrites the present entry of the history. Streamlit can only add one.
function render({ data }) {
  const embedding = [...new URLSearchParams(location.search)].filter(([key]) => /^embed(_options)?$/.test(key));
  const address = new URL(location);
  address.search = [data.query, `${new URLSearchParams(embedding)}`].filter(Boolean).join("&");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}
