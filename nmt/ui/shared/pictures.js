// A button for each picture format. The browser draws the file, since it has the Chinese fonts.
function render({ data, parentElement }) {
  const buttons = Object.entries(data.labels).map(([format, label]) => {
    const button = document.createElement("button");
    button.textContent = label;
    button.onclick = () => (data.figure ? saveFigure(data, format) : saveDrawing(data));
    return button;
  });
  parentElement.querySelector("p").replaceChildren(...buttons);
}

// A heatmap on the page has loaded Plotly.
function saveFigure({ figure, filename }, format) {
  figure = JSON.parse(figure);
  const { width, height } = figure.layout;
  const scale = format === "png" ? 2 : 1;
  window.Plotly.downloadImage(figure, { format, width, height, scale, filename });
}

function saveDrawing({ selector, filename }) {
  const text = new XMLSerializer().serializeToString(document.querySelector(selector));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  link.download = `${filename}.svg`;
  link.click();
  URL.revokeObjectURL(link.href);
}
