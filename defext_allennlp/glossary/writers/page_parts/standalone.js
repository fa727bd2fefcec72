const data = JSON.parse(byId("data").textContent);
const glossary = new Glossary();
const slider = Object.assign(byId("threshold"), { min: data.lowest, value: data.threshold });
slider.oninput = () => {
  glossary.level = Number(slider.value);
  byId("level").value = slider.ariaValueText = glossary.level.toFixed(2);
};
slider.oninput();
arrange(
  glossary.text.root,
  data.sources.map(source => glossary.text.add(source)),
);
glossary.show({ ...data, sourceNames: data.sources.map(source => source.name) });
