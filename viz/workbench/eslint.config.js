import typescript from "typescript-eslint";

// Names and notes come from users' files, so nothing may turn a string into markup.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default typescript.config(typescript.configs.recommendedTypeChecked, {
    languageOptions: { parserOptions: { projectService: true } },
    rules: { eqeqeq: "error", "no-restricted-properties": ["error", ...markup] },
});
