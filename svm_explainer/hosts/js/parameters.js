// The names in a query that are Streamlit's. The site shares them, so one embed code suits both.

export const HOST_PARAMETERS = ["embed", "embed_options"];
