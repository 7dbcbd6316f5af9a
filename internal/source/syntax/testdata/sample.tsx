export const Button: FC<Props> = ({ label }) => <button>{label && <b>{label}</b>}</button>;
