// A button for each picture format. The heatmap above the lab has loaded Plotly.
export default function ({ data, parentElement }) {
  const buttons = Object.entries(data.labels).map(([format, label]) => {
    const button = document.createElement("button");
    button.textContent = label;
    button.onclick = () => {
      const figure = JSON.parse(data.figure);
      const { width, height } = figure.layout;
      const scale = format === "png" ? 2 : 1;
      window.Plotly.downloadImage(figure, { format, width, height, scale, filename: "attention" });
    };
    return button;
  });
  parentElement.querySelector("p").replaceChildren(...buttons);
}
