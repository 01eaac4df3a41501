name: "Sample: right"
country: USA
group: Sample user group A
